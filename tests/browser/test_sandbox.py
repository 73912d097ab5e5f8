"""The practice Page itself."""

import json
import socket
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest
from selenium.webdriver.common.by import By

from bot.errors import BotError
from bot.sandbox.app import create_app
from bot.sandbox.server import serving
from tests.browser.processes import eventually

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture
def client():
    client = create_app([]).test_client()
    client.post("/switch")
    return client


def test_posts_are_listed_in_order_as_received(client):
    texts = ["first 😂", " second\n\n\t<b> "]
    for text in texts:
        assert client.post("/posts", json={"text": text}).status_code == 201
    assert client.get("/posts.json").json == [{"text": text} for text in texts]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ({"json": {"text": " "}}, 400),
        ({"json": {"text": 5}}, 400),
        ({"json": ["text"]}, 400),
        ({"data": {"text": "a form"}}, 415),
        ({"json": {"text": "a" * 1_000_000}}, 413),
        ({"json": {"text": "a"}, "headers": {"Origin": "http://other.example"}}, 403),
        ({"json": {"text": "a"}, "headers": {"Origin": "http://localhost:1234"}}, 403),
        ({"json": {"text": "a"}, "headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
    ],
)
def test_bad_requests_publish_nothing(client, arguments, status):
    assert client.post("/posts", **arguments).status_code == status
    assert client.get("/posts.json").json == []


def test_only_the_page_can_post(client):
    client.delete_cookie("i_user")
    assert client.post("/posts", json={"text": "a"}).status_code == 403


def test_other_host_names_are_refused(client):
    assert client.get("/posts.json", headers={"Host": "other.example"}).status_code == 400


def test_a_link_from_another_site_may_be_followed(client):
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}).status_code == 302


def test_the_port_is_held_while_serving_and_free_afterwards():
    with serving() as sandbox:
        port = urlsplit(sandbox.url).port
        with fetch(f"{sandbox.url}posts.json") as reply:
            assert json.load(reply) == []
        with pytest.raises(BotError, match=f"Port {port} is in use"), serving(port):
            pass
    socket.create_server(("127.0.0.1", port)).close()


def test_it_can_take_the_id_of_a_real_page():
    with serving(page_id="42") as sandbox, fetch(sandbox.url) as reply:
        assert reply.url.endswith("/profile.php?id=42")


def test_new_posts_appear_in_an_open_tab_as_plain_text(site, connect):
    texts = ["</script><h1>Before</h1>", "<i>After</i> &amp; more"]
    site.seed(texts[0])
    with connect() as page:
        driver = page.tab.driver
        site.seed(texts[1])
        assert eventually(lambda: len(driver.find_elements(By.CLASS_NAME, "message")) == 2)
        assert [message.text for message in driver.find_elements(By.CLASS_NAME, "message")] == texts[::-1]
        loaded = driver.execute_script("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert all(address.startswith(site.url) for address in loaded)
