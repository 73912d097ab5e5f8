"""Every setting, with its name, default and explanation. `.env.example` is rendered from this."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import timedelta
from typing import Any

from bot.destinations import DESTINATIONS
from bot.settings import values


@dataclass(frozen=True)
class Setting:
    name: str
    default: str
    parse: Callable[[str], object]
    explanation: str


def setting(name: str, default: str, parse: Callable[[str], object], explanation: str) -> Any:
    return field(metadata={"setting": Setting(name, default, parse, explanation)})


@dataclass(frozen=True)
class Settings:
    destination: str = setting(
        "BOT_DESTINATION",
        "facebook-browser",
        values.one_of(DESTINATIONS),
        "Where posts go: facebook-browser, or file (appends to posts.jsonl in the home).",
    )
    interval: timedelta = setting(
        "BOT_INTERVAL", "1h", values.duration, "The time between posts: a number and s, m, h or d, such as 90m."
    )
    mix: dict[str, int] = setting(
        "BOT_MIX", "rnn:1,ngram:2", values.mix, "The models that write the queue, each with its share of the posts."
    )
    numbers: range = setting(
        "BOT_NUMBERS",
        "1-15000",
        values.number_range,
        "Each post gets a random number from this range. None repeats until the range is used up.",
    )
    template: str = setting(
        "BOT_TEMPLATE",
        "#{number} {text}",
        values.template,
        "What is published. Keep the quotes. Between double quotes, \\n is a line break.",
    )
    swearing: str = setting(
        "BOT_SWEARING",
        "allow",
        values.one_of(["allow", "hold", "block"]),
        "What a refill does with ordinary swearing: allow, hold (for you to approve) or block. Slurs never pass.",
    )
    facebook_page_url: str | None = setting(
        "FACEBOOK_PAGE_URL",
        "",
        values.web_address,
        "The address of your Page, for facebook-browser. To practise, use the one that `bot sandbox` prints.",
    )
    facebook_page_id: str | None = setting(
        "FACEBOOK_PAGE_ID",
        "",
        values.digits,
        "The Page's profile id. Before each post, the browser must be acting as this profile. "
        "Not needed if the Page's address holds it (profile.php?id=...).",
    )
    chromium: str | None = setting(
        "BOT_CHROMIUM", "", str, "The path of Chromium or Chrome, if it is not found on PATH."
    )
    chromedriver: str | None = setting(
        "BOT_CHROMEDRIVER", "", str, "The path of chromedriver, if it is not found on PATH."
    )

    def message(self, number: int, text: str) -> str:
        """A post as it is published."""
        return self.template.format(number=number, text=text)


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def example_env() -> str:
    """A `.env` file that explains every setting and changes none."""
    blocks = [
        "# Settings for one bot. To change one, remove the # before it.\n"
        "# Real environment variables win over this file."
    ]
    for each in SETTINGS.values():
        comment = textwrap.fill(each.explanation, 100, initial_indent="# ", subsequent_indent="# ")
        value = f'"{each.default}"' if "#" in each.default else each.default
        blocks.append(f"{comment}\n#{each.name}={value}")
    return "\n\n".join(blocks) + "\n"
