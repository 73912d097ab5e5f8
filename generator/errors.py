class GeneratorError(Exception):
    """An expected failure. The message says what happened and what to do next."""
