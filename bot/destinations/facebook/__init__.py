"""Posts to a Facebook Page through Chromium, as an admin would. Set-up and limits are in docs/facebook.md."""

LONGEST_POST = 63_206
BOT_LABEL_ADVICE = "Facebook has no label for bots. Say that it is one in the Page's name or introduction."


def fits(message: str) -> bool:
    return len(message) <= LONGEST_POST
