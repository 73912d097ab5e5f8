"""Commands that publish, and the one that says how it is going."""

import signal
import time

import click

from bot.cli.context import Bot, json_option, say, show
from bot.cli.queue import as_row
lazy from bot.daemon import Daemon
lazy from bot.delivery import post_next, rehearse_next
lazy from bot.health import check_health
lazy from bot.queue.database import open_database
lazy from generator.safety.deny import DenyList


@click.command("post-now")
@click.option("--dry-run", is_flag=True, help="Go through every step but the last, and publish nothing.")
@click.option("--if-due", is_flag=True, help="Post only if a slot is due. The daemon runs this, and so can cron.")
@json_option
@click.pass_obj
def post_now(bot: Bot, dry_run: bool, if_due: bool, as_json: bool) -> None:
    """Publish the next post at once. The next slot is a full interval later."""
    denied = DenyList.read(bot.home.deny).find
    if dry_run:
        message, outcome = rehearse_next(bot.home, bot.settings, denied)
        show(as_json, {"message": message, "outcome": outcome}, f"Would post: {message}\nDry run: {outcome}")
        return
    signal.signal(signal.SIGTERM, lambda *_: say("Finishing this post first."))
    post = post_next(bot.home, bot.settings, denied, only_if_due=if_due)
    show(as_json, post and as_row(post), f"Posted ({post.reason}): {post.message}" if post else "")


@click.command()
@click.pass_obj
def run(bot: Bot) -> None:
    """Post on schedule until stopped."""
    Daemon(bot.home, bot.settings).run()


@click.command()
@json_option
@click.pass_obj
def status(bot: Bot, as_json: bool) -> None:
    """Show the bot's health. Exits 1 when a person is needed."""
    with open_database(bot.home.queue) as db:
        health = check_health(db, bot.home, bot.settings, time.time())
    due = health.next_due
    lines = [
        f"Home:        {bot.home.root}",
        f"Destination: {bot.settings.destination}, every {bot.settings.interval}",
        f"Daemon:      {'running' if health.daemon_running else 'not running'}",
        f"Next post:   {f'{due.astimezone():%Y-%m-%d %H:%M:%S %Z}' if due else 'none until a person acts'}",
        f"Posts:       {', '.join(f'{count:,} {state}' for state, count in health.counts.items() if count) or 'none'}",
        f"Days left:   {health.days_left:g}",
        *(f"Problem:     {problem}" for problem in health.problems),
    ]
    show(as_json, vars(health) | {"next_due": due and due.isoformat(timespec="seconds")}, "\n".join(lines))
    if health.problems:
        raise SystemExit(1)
