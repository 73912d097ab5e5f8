from bot.locks import lock
from bot.queue.schedule import read_schedule, set_schedule
from tests.web.serving import words


def test_the_heading_follows_the_daemon_and_a_pause(bot, db, owner):
    bot.fill(48)
    assert "Not running" in owner.get("/")
    with lock(bot.home, "daemon"):
        bot.home.lock("daemon").touch()
        assert all(part in words(owner.get("/")) for part in ("All is well", "2 days of posts", "#1 Confession 1"))
        assert "Nothing goes out until you resume" in owner.post("/pause", back="/")
        assert read_schedule(db).paused
        assert "All is well" in owner.post("/resume", back="/")


def test_a_browser_failure_comes_with_its_screenshot(bot, db, owner):
    bot.home.screenshots.mkdir(exist_ok=True)
    (picture := bot.home.screenshots / "facebook-20270105-120000-1.png").write_bytes(b"pixels")
    set_schedule(db, halted=True, problem=f"Signed out. Run `bot login`. Screenshot: {picture}")
    page = owner.get("/")
    assert all(
        part in page for part in ("Posting has stopped", "<code>bot login</code>", f'src="/screenshots/{picture.name}')
    )
    assert owner.get(f"/screenshots/{picture.name}") == "pixels"


def test_post_now_sends_only_the_post_that_was_shown(bot, owner):
    bot.fill(2)
    assert "Another post is next" in owner.post("/post-now", id=2)
    with lock(bot.home, "send"):
        assert "is sending a post" in owner.post("/post-now", id=1)
    assert bot.states() == ["queued", "queued"]


def test_a_failed_attempt_is_shown_and_counted(bot, owner):
    bot.configure(BOT_DESTINATION="mastodon")
    bot.fill(1)
    owner.post("/post-now", id=1)
    assert "MASTODON_URL is not set" in owner.once_idle("/")
    assert "1 failed attempt" in owner.get("/history")
