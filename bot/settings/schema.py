"""Every setting, with its name, default and explanation. `.env.example` is rendered from this."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.destinations import DESTINATIONS
from bot.settings import values


@dataclass(frozen=True)
class Setting:
    name: str
    default: str
    parse: Callable[[str], object]
    explanation: str


def setting(name: str, default: str, parse: Callable[[str], object], explanation: str, *, secret: bool = False) -> Any:
    return field(repr=not secret, metadata={"setting": Setting(name, default, parse, explanation)})


@dataclass(frozen=True)
class Settings:
    destination: str = setting(
        "BOT_DESTINATION",
        "facebook-browser",
        values.one_of(DESTINATIONS),
        "Where posts go: facebook-browser, facebook-graph, mastodon, bluesky, "
        "or file (appends to posts.jsonl in the home).",
    )
    interval: timedelta = setting(
        "BOT_INTERVAL", "1h", values.duration, "The time between posts: a number and s, m, h or d, such as 90m."
    )
    cron: str | None = setting(
        "BOT_CRON", "", values.cron, "Post at these times instead of at an interval, such as 0 9,18 * * mon-fri."
    )
    jitter: timedelta | None = setting(
        "BOT_JITTER", "", values.jitter, "Delay each post at random by up to this long, and by half the gap at most."
    )
    quiet_hours: tuple[time, time] | None = setting(
        "BOT_QUIET_HOURS", "", values.hours, "Post nothing between these times of day, such as 23:00-07:30."
    )
    weekdays: tuple[int, ...] = setting(
        "BOT_WEEKDAYS", "mon-sun", values.weekdays, "Post only on these days, such as mon-fri or mon,wed,fri-sun."
    )
    timezone: ZoneInfo = setting(
        "BOT_TIMEZONE", "UTC", values.time_zone, "For cron, quiet hours and weekdays, such as America/New_York."
    )
    alert_url: str | None = setting(
        "BOT_ALERT_URL",
        "",
        str,
        "Where the daemon says that a person is needed: an apprise URL, such as ntfys://ntfy.sh/TOPIC.",
        secret=True,
    )
    heartbeat_url: str | None = setting(
        "BOT_HEARTBEAT_URL",
        "",
        values.web_address,
        "An address to fetch after each post, for a service that warns you when the fetches stop.",
        secret=True,
    )
    auto_refill: bool = setting(
        "BOT_AUTO_REFILL", "on", values.switch, "on or off: the daemon refills when under a week of posts is left."
    )
    approval: bool = setting(
        "BOT_APPROVAL",
        "off",
        values.switch,
        "on or off: only posts that you wrote, edited or approved go out. You are alerted before they run out.",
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
        "What is published. It may also hold {speaker}, which is empty for a post that has none. "
        "Keep the quotes. Between double quotes, \\n is a line break.",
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
        "For facebook-graph, the Page's id. For facebook-browser, the id of the profile that it must be acting as, "
        "unless the Page's address holds it (profile.php?id=...). The two can differ.",
    )
    facebook_page_token: str | None = setting(
        "FACEBOOK_PAGE_TOKEN", "", values.token, "A Page access token, for facebook-graph.", secret=True
    )
    facebook_graph_url: str = setting(
        "FACEBOOK_GRAPH_URL", "https://graph.facebook.com/v27.0", values.api_address, "The Graph API and its version."
    )
    mastodon_url: str | None = setting(
        "MASTODON_URL", "", values.api_address, "Your Mastodon server, such as https://mastodon.example."
    )
    mastodon_token: str | None = setting(
        "MASTODON_TOKEN",
        "",
        values.token,
        "An access token with the scopes read:accounts, read:statuses and write:statuses.",
        secret=True,
    )
    mastodon_visibility: str = setting(
        "MASTODON_VISIBILITY",
        "unlisted",
        values.one_of(["public", "unlisted", "private"]),
        "public, unlisted or private (followers only). Many servers want bots kept off their public timelines.",
    )
    mastodon_content_warning: str | None = setting(
        "MASTODON_CONTENT_WARNING", "", str, "Fold every post behind this text. It counts towards the length."
    )
    bluesky_url: str = setting(
        "BLUESKY_URL", "https://bsky.social", values.api_address, "The account's server, if Bluesky does not host it."
    )
    bluesky_handle: str | None = setting("BLUESKY_HANDLE", "", str, "The account, such as name.bsky.social.")
    bluesky_app_password: str | None = setting(
        "BLUESKY_APP_PASSWORD", "", str, "An app password, not the account's own.", secret=True
    )
    chromium: str | None = setting(
        "BOT_CHROMIUM", "", str, "The path of Chromium or Chrome, if it is not found on PATH."
    )
    chromedriver: str | None = setting(
        "BOT_CHROMEDRIVER", "", str, "The path of chromedriver, if it is not found on PATH."
    )

    @property
    def rhythm(self) -> str:
        return f"at {self.cron} ({self.timezone})" if self.cron else f"every {self.interval}"

    @property
    def secrets(self) -> list[str]:
        return [value for each in fields(self) if not each.repr and (value := getattr(self, each.name))]

    def message(self, number: int, text: str, speaker: str | None = None) -> str:
        """A post as it is published."""
        return self.template.format(number=number, text=text, speaker=speaker or "")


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
