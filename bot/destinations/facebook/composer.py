"""The composer dialog, up to the moment before Post. Nothing here can publish."""

import re
import sys

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webelement import WebElement

from bot.destinations.base import NotSent, Suspect
from bot.destinations.facebook.tab import Tab, View, click, missing

READ_BACK_SECONDS = 3
SHORTCUT_KEY = Keys.COMMAND if sys.platform == "darwin" else Keys.CONTROL


def write(tab: Tab, message: str) -> None:
    """Open the composer and leave exactly this message in it."""
    if not any(view.editor for view in tab.watch_clicking(lambda view: None if view.composing else view.open_composer)):
        raise missing("the composer's editor", "labels.composer or selectors.editor")
    text = _plain(message)
    # A closing hashtag or mention leaves suggestions open over the buttons. A space closes them; Escape might
    # close the whole dialog.
    if re.search(r"[#@]\S*\Z", text):
        text += " "
    for enter in (_paste, _insert_lines):
        enter(tab, _empty_editor(tab, trust_caret=enter is _paste), text)
        if any(_holds(view, message) for view in tab.watch(READ_BACK_SECONDS)):
            return
    raise _altered()


def reach_post_button(tab: Tab, message: str) -> View:
    """Go through Next, if there is one, to a view with a usable Post button."""
    went_on = False
    for view in tab.watch():
        if view.draft is not None and not _holds(view, message):
            raise _altered()
        if view.post:
            return view
        # Once only: Post appears where Next was.
        if view.next and not went_on:
            went_on = click(view.next)
    raise missing("a usable Post button", "labels.next or labels.post")


def _empty_editor(tab: Tab, *, trust_caret: bool) -> WebElement:
    """The editor, focused and without any draft that Facebook has restored."""
    for view in tab.watch():
        if not view.editor:
            continue
        if view.draft:
            view.editor.send_keys(SHORTCUT_KEY, "a", Keys.NULL, Keys.BACKSPACE)
        elif (trust_caret and view.has_caret) or click(view.editor):
            return view.editor
    raise NotSent("The composer's editor could not be emptied and focused. Run `bot login` and discard any draft.")


def _paste(tab: Tab, editor: WebElement, text: str) -> None:
    tab.run("paste", editor, text)


def _insert_lines(tab: Tab, editor: WebElement, text: str) -> None:
    """Text never goes in as keys: a tab would move the focus, and a plain Enter would pick a suggestion."""
    for number, line in enumerate(text.split("\n")):
        if number:
            editor.send_keys(Keys.SHIFT, Keys.ENTER)
        if line:
            tab.driver.execute_cdp_cmd("Input.insertText", {"text": line})


def _holds(view: View, message: str) -> bool:
    return view.draft is not None and _comparable(view.draft) == _comparable(message)


def _plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text).strip()


def _comparable(text: str) -> str:
    """Editors keep a run of spaces visible by making some of them no-break spaces."""
    return _plain(text).replace("\N{NO-BREAK SPACE}", " ")


def _altered() -> Suspect:
    return Suspect("The composer did not keep the text as it was written. Compare the post with the screenshot.")
