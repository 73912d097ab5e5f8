"""Expected failures. The message says what happened and what to do next; bugs keep their tracebacks."""


class BotError(Exception):
    exit_code = 1


class SettingsError(BotError):
    """Retrying cannot help, so the systemd unit does not restart on this exit code."""

    exit_code = 78
