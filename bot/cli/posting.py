"""Commands that publish, and the one that says how it is going."""

import signal
import time

import click

from bot.cli.context import Bot, json_option, load_lean_sqlite_utils, one_line, show
from bot.cli.queue import as_row
lazy from bot.daemon.service import serve
lazy from bot.delivery.choosing import Rules
lazy from bot.delivery.sending import post_next, rehearse_next
lazy from bot.health import check_health, daemon_problems
lazy from bot.queue.database import open_database
lazy from generator.safety.deny import DenyList


def posting_rules(bot: Bot) -> Rules:
    return Rules(bot.home, bot.settings, DenyList.read(bot.home.deny).find)


@click.command("post-now")
@click.option("--dry-run", is_flag=True, help="Go through every step but the last, and publish nothing.")
@click.option("--if-due", is_flag=True, help="Post only if a slot is due. The daemon runs this, and so can cron.")
@json_option
@click.pass_obj
def post_now(bot: Bot, dry_run: bool, if_due: bool, as_json: bool) -> None:
    """Publish the next post at once. The next slot is a full interval later."""
    load_lean_sqlite_utils()
    if dry_run:
        message, outcome = rehearse_next(posting_rules(bot))
        show(as_json, {"message": message, "outcome": outcome}, f"Would post: {message}\nDry run: {outcome}")
        return
    signal.signal(signal.SIGTERM, lambda *_: None)  # the post finishes first
    post = post_next(posting_rules(bot), only_if_due=if_due)
    show(as_json, post and as_row(post), f"Posted ({post.reason}): {one_line(post.message or '')}" if post else "")


@click.command()
@click.pass_obj
def run(bot: Bot) -> None:
    """Post on schedule until stopped."""
    load_lean_sqlite_utils()
    serve(bot.home, bot.settings, bot.environment)


@click.command()
@json_option
@click.pass_obj
def status(bot: Bot, as_json: bool) -> None:
    """Show the bot's health. Exits 1 when there is a problem."""
    load_lean_sqlite_utils()
    with open_database(bot.home.queue) as db:
        health = check_health(db, bot.home, bot.settings, time.time())
    problems = [problem.text for problem in (*health.problems, *daemon_problems(bot.home, time.time()))]
    due, waiting = health.next_due, "paused until `bot resume`" if health.paused else "none until a person acts"
    lines = [
        f"Home:        {bot.home.root}",
        f"Destination: {bot.settings.destination}, {bot.settings.rhythm}",
        f"Daemon:      {'running' if health.daemon_running else 'not running'}",
        f"Next post:   {f'{due.astimezone(bot.settings.timezone):%Y-%m-%d %H:%M:%S %Z}' if due else waiting}",
        f"Posts:       {', '.join(f'{count:,} {state}' for state, count in health.counts.items() if count) or 'none'}",
        f"Days left:   {health.days_left:g}",
        *(f"Problem:     {problem}" for problem in problems),
    ]
    document = vars(health) | {"next_due": due and due.isoformat(timespec="seconds"), "problems": problems}
    show(as_json, document, "\n".join(lines))
    if problems:
        raise SystemExit(1)
