"""Turns the text of a setting into its value. A ValueError completes the sentence "NAME ..."."""

import re
from collections.abc import Callable, Collection
from datetime import UTC, datetime, time, timedelta
from string import Formatter
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

lazy import cronsim

UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
MODEL_NAME = "[a-z0-9][a-z0-9_.-]*"
DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"must be one of: {', '.join(choices)}")
        return text.lower()

    return parse


def duration(text: str) -> timedelta:
    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([smhd])", text.lower())
    if not match or not 1 <= (seconds := float(match[1]) * UNIT_SECONDS[match[2]]) <= 365 * 86400:
        raise ValueError("must be a number and a unit, from 1s to 365d, such as 10s, 90m, 1h or 1d")
    return timedelta(seconds=seconds)


def mix(text: str) -> dict[str, int]:
    """Models of weight 0 are left out."""
    weights: dict[str, int] = {}
    for part in text.lower().split(","):
        match = re.fullmatch(rf"\s*({MODEL_NAME})\s*(?::\s*(\d{{1,4}})\s*)?", part)
        if not match or match[1] in weights:
            raise ValueError("must name each model once, with a whole weight, such as rnn:1,ngram:2")
        weights[match[1]] = int(match[2] or 1)
    if not any(weights.values()):
        raise ValueError("must give at least one model a weight above 0")
    return {name: weight for name, weight in weights.items() if weight}


def number_range(text: str) -> range:
    match = re.fullmatch(r"(\d{1,9})\s*-\s*(\d{1,9})", text)
    if not match or int(match[1]) > int(match[2]):
        raise ValueError("must be two numbers of up to nine digits, the lower first, such as 1-15000")
    return range(int(match[1]), int(match[2]) + 1)


def template(text: str) -> str:
    advice = "must hold {text} once, and may hold {number} and {speaker}; write a literal brace twice"
    try:
        fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        raise ValueError(advice) from None
    optional = {("number", "", None), ("speaker", "", None)}
    if [field for field in fields if field not in optional] != [("text", "", None)]:
        raise ValueError(advice)
    return text


def web_address(text: str) -> str:
    advice = "must be a whole address that starts with https://, without a user name or password"
    try:
        parts = urlsplit(text)
        usable = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        raise ValueError(advice) from None
    if not usable or re.search(r"\s", text):
        raise ValueError(advice)
    return text


def digits(text: str) -> str:
    if not re.fullmatch(r"[0-9]+", text):
        raise ValueError("must be digits only")
    return text


def api_address(text: str) -> str:
    parts = urlsplit(web_address(text))
    if parts.scheme != "https" and parts.hostname not in {"localhost", "127.0.0.1", "::1"}:
        raise ValueError("must start with https://, or the credentials would travel unencrypted")
    if parts.query or parts.fragment or "/@" in parts.path:
        raise ValueError("must be the address of the server, not of a page on it")
    return text.rstrip("/")


def token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text):
        raise ValueError("must be one word of plain characters. Copy it again")
    return text


def switch(text: str) -> bool:
    return one_of(["on", "off"])(text) == "on"


def jitter(text: str) -> timedelta:
    return timedelta() if re.fullmatch(r"0 ?[smhd]?", text) else duration(text)


def time_zone(text: str) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except KeyError, ValueError, OSError:
        raise ValueError("must name a time zone, such as Europe/Berlin or America/New_York") from None


def hours(text: str) -> tuple[time, time]:
    match = re.fullmatch(r"([01]?\d|2[0-4])(?::([0-5]\d))?\s*-\s*([01]?\d|2[0-4])(?::([0-5]\d))?", text)
    ends = [time(int(match[at]) % 24, int(match[at + 1] or 0)) for at in (1, 3)] if match else []
    if len(set(ends)) != 2:
        raise ValueError("must be two different times of day, such as 23:00-07:30")
    return ends[0], ends[1]


def weekdays(text: str) -> tuple[int, ...]:
    days: set[int] = set()
    for part in text.lower().split(","):
        ends = [end.strip() for end in part.split("-")]
        if len(ends) > 2 or not set(ends) <= set(DAYS):
            raise ValueError("must be days and ranges of days, such as mon-fri or mon,wed,fri-sun")
        first, last = DAYS.index(ends[0]), DAYS.index(ends[-1])
        days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    return tuple(sorted(days))


def cron(text: str) -> str:
    advice = "must be a cron expression of five fields that names a real time, such as 0 9,18 * * mon-fri"
    try:
        next(cronsim.CronSim(text, datetime.now(UTC)))
    except cronsim.CronSimError, StopIteration:
        raise ValueError(advice) from None
    if len(text.split()) != 5:
        raise ValueError(advice)
    return text
