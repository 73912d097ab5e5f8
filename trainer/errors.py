class TrainerError(Exception):
    """An expected failure. The message says what happened and what to do next."""


class Collapsed(TrainerError):
    """A run ended with no usable weights."""
