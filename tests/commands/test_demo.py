import re


def test_the_demo_posts_through_the_browser_and_ignores_the_operators_own_bot(new_bot):
    new_bot.own_process = True
    output = new_bot.run("demo", "--seconds", 2, BOT_DESTINATION="file")
    received = output.partition("The Page received 3 posts")[2]
    assert len(re.findall(r"^  #\d+ \S", received, re.MULTILINE)) == 3
    assert not new_bot.home.exists()


def test_a_missing_browser_is_reported_before_any_training(new_bot):
    assert "BOT_CHROMIUM" in new_bot.run("demo", exit_code=78, BOT_CHROMIUM="/no/such/browser")
