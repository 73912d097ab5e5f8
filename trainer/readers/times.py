"""When a post was made."""

from datetime import UTC, date, datetime

from trainer.cleaning import normalise

MAX_CHARS = 48
UNIX_SECONDS = range(10**8, 10**10)  # 1973 to 2286


def to_time(value: object) -> str | None:
    """ISO 8601 for a date or a Unix time. A text stays as written, since 01/02/2026 could be either of two days."""
    if isinstance(value, str):
        if not 0 < len(value) <= MAX_CHARS or not (value.isascii() or normalise(value) == value):
            return None
        if not value.isdecimal():
            return value
        value = int(value)
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, int | float):
        for per_second in (1, 1000):
            if UNIX_SECONDS.start * per_second <= value < UNIX_SECONDS.stop * per_second:
                return datetime.fromtimestamp(value // per_second, UTC).isoformat()
    return None
