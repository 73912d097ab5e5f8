"""States that only a person may clear. The bot never tries to get past one."""

from bot.destinations.base import NeedsPerson

ADVICE = {
    "logged_out": "The browser is logged out of Facebook. Run `bot login` and sign in.",
    "checkpoint": "Facebook has put the account at a checkpoint. Run `bot login` and read what it asks.",
    "two_factor": "Facebook asks for a two-factor code. Run `bot login` and enter it.",
    "captcha": "Facebook shows a CAPTCHA, which the bot does not solve. Run `bot login` to see it.",
    "consent": "Facebook asks for a consent choice. Run `bot login` and make it.",
    "blocked": "Facebook has blocked the account for now. Stop the bot, and run `bot login` to read the notice.",
    "suspended": "Facebook has suspended the account. Stop the bot, and run `bot login` to read the notice.",
}


def stopped(state: str) -> NeedsPerson:
    return NeedsPerson(ADVICE[state])
