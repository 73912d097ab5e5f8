"""What an address is taken for. Nothing here connects."""

import pytest

from bot.errors import BotError
from bot.home import Home
from bot.scraping.targets import find_target
from bot.settings import load_settings


@pytest.fixture
def find(tmp_path):
    home = Home(tmp_path)
    return lambda address: find_target(address, home, load_settings(home.env, {}))


@pytest.mark.parametrize(
    ("address", "service", "source"),
    [
        ("https://www.facebook.com/SomePage/?ref=share", "browser", "facebook.com/SomePage"),
        ("facebook.com/profile.php?id=12&sk=about", "browser", "facebook.com/profile.php?id=12"),
        ("https://graph.facebook.com/v27.0/12/feed?access_token=abc", "graph", "graph/12"),
        ("https://social.example/@page/", "mastodon", "social.example/@page"),
        ("@page@social.example", "mastodon", "social.example/@page"),
        ("https://bsky.app/profile/page.example", "bluesky", "bsky.app/profile/page.example"),
    ],
)
def test_an_address_names_its_service_and_source(find, address, service, source):
    target = find(address)
    assert (target.service, target.source, target.is_local) == (service, source, False)


@pytest.mark.parametrize(
    "address",
    [
        "https://www.facebook.com/",
        "https://www.facebook.com/groups/12",
        "https://www.facebook.com/messages/t/12",
        "https://notfacebook.com/SomePage",
        "https://name:password@social.example/@page",
        "file:///posts",
    ],
)
def test_what_is_not_a_public_page_is_refused(find, address):
    with pytest.raises(BotError, match="Give https://") as caught:
        find(address)
    assert ":password" not in str(caught.value)
