"""The pages in a real browser."""

import pytest
from selenium.webdriver import ActionChains, Keys

from bot.queue.posts import Draft, append, get_post
from tests.browser.processes import eventually
from tests.web.serving import PAGES, console

MARKUP = '</textarea><img src=x id=made onerror="document.title=1"><script>document.title=1</script>{{ 7*7 }} `a`'


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


def settled(browser):
    """The id of what has the keyboard, once every change has been answered."""
    script = "return document.readyState == 'complete' && !document.body.ariaBusy && [document.activeElement.id]"
    return eventually(lambda: browser.execute_script(script))[0]


def shown(browser, text):
    return eventually(lambda: text in browser.execute_script("return document.body.innerText"))


def test_reviewing_from_the_keyboard(bot, db, owner, visit):
    bot.fill(6)
    browser = visit("/queue")
    press(browser, "jadjf")  # faster than the answers come
    assert settled(browser) == "post-5"
    assert owner.listed("/queue?show=approved") == [4, 1]
    assert bot.states().count("dropped") == 1

    press(browser, "uu")
    assert settled(browser) == "post-2"
    assert owner.listed("/queue") == [1, 2, 3, 4, 5, 6]

    press(browser, "xjxd")
    assert settled(browser) == "post-5"
    assert owner.listed("/queue") == [1, 4, 5, 6]

    press(browser, "e")
    assert eventually(lambda: settled(browser) == "text")
    press(browser, ", and a dad", Keys.ENTER, "joke")
    assert not browser.find_element("css selector", "[formaction='/change/approve']").is_enabled()
    ActionChains(browser).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(Keys.CONTROL).perform()
    assert eventually(lambda: settled(browser) == "post-5")
    assert get_post(db, 5).text == "Confession 5, and a dad\njoke"

    press(browser, "/", "dad", Keys.ENTER)
    assert eventually(lambda: len(browser.find_elements("class name", "post")) == 1)
    assert bot.states().count("dropped") == 2


def test_approving_a_day_and_undoing_it_with_the_mouse(bot, owner, visit):
    bot.fill(60)
    browser = visit("/queue")
    browser.find_elements("css selector", ".day-heading input")[1].click()
    assert shown(browser, "24 selected")
    browser.find_element("id", "approve").click()
    assert shown(browser, "Approved 24 posts.")
    assert len(owner.listed("/queue?show=approved")) == 24
    assert shown(browser, "Select all")
    browser.find_element("id", "undo").click()
    assert shown(browser, "Undid")
    assert owner.listed("/queue?show=approved") == []


def test_post_now_asks_first_and_shows_the_outcome(bot, visit):
    messages = bot.fill(2)
    browser = visit("/")
    browser.find_element("id", "post-now").click()
    assert shown(browser, "Publish this to file now?")
    assert bot.written() == []
    browser.find_element("css selector", "#confirm .primary").click()
    assert shown(browser, "Posted (written to")
    assert bot.written() == messages[:1]


def test_a_post_is_only_ever_text(bot, db, visit):
    append(db, [Draft(MARKUP, "rnn"), Draft(f"{MARKUP}.", "rnn", hold="deny list: img")], [1, 2])
    for path in ("/", "/queue", "/queue?show=held", "/posts/1"):
        browser = visit(path)
        assert shown(browser, MARKUP)
        assert browser.find_elements("id", "made") == []
    assert browser.find_element("id", "text").get_property("value") == MARKUP


def test_the_policy_stops_a_script_that_is_not_ours(visit):
    browser = visit("/queue")
    browser.execute_script("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert browser.execute_script("return window.ran") is None
    assert "Content Security Policy" in str(console(browser))


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_a_phone_and_every_control_has_a_name(bot, visit, chromium, path):
    bot.fill(2, "w" * 300)
    phone = {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        assert visit(path).execute_script("return document.documentElement.scrollWidth") <= 320
        nodes = chromium.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    finally:
        chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    roles = {"button", "link", "checkbox", "textbox", "searchbox", "combobox", "spinbutton", "image"}
    names = [node["name"]["value"] for node in nodes if not node["ignored"] and node["role"]["value"] in roles]
    assert "Queue" in names
    assert all(names)
