"""Pictures of what the browser showed when something went wrong."""

from datetime import UTC, datetime
from pathlib import Path

from selenium.webdriver.remote.webdriver import WebDriver

from bot.destinations.facebook.browser import BROWSER_ERRORS

KEPT = 10


def save_screenshot(driver: WebDriver, folder: Path) -> Path | None:
    """None if the browser or the disk cannot manage it, since the failure being pictured matters more."""
    path = folder / f"facebook-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.png"
    try:
        picture = driver.get_screenshot_as_png()
        folder.mkdir(mode=0o700, exist_ok=True)
        for old in sorted(folder.glob("facebook-*.png"), reverse=True)[KEPT - 1 :]:
            old.unlink()
        path.write_bytes(picture)
    except BROWSER_ERRORS:
        return None
    return path
