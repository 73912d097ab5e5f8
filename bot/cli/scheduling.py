"""Commands for seeing and holding back what comes next."""

import time

import click

from bot.cli.context import Bot, json_option, one_line, say, show
from bot.cli.posting import posting_rules
from bot.cli.queue import as_row
from bot.locks import lock
lazy from bot.delivery.recovery import mark_sent_up_to, recover
lazy from bot.queue.database import open_database, transaction
lazy from bot.queue.schedule import change_schedule, read_schedule, set_schedule
lazy from bot.timetable import Timetable


@click.command()
@click.option("--hours", type=click.IntRange(1, 24 * 366), default=24, show_default=True, help="How far to look.")
@json_option
@click.pass_obj
def preview(bot: Bot, hours: int, as_json: bool) -> None:
    """Show which posts go out next, and when."""
    timetable, now = Timetable.of(bot.settings), time.time()
    with open_database(bot.home.queue) as db:
        schedule = read_schedule(db).following(timetable, now)
        posts = (post for post, objection in posting_rules(bot).judged(db) if not objection)
        times = map(timetable.local, schedule.upcoming(timetable, now, now + hours * 3600))
        pairs = zip(times, posts, strict=False)
        plan = [(at, post, bot.settings.message(post.number, post.text, post.speaker)) for at, post in pairs]
    if not plan:
        say(f"Nothing goes out in the next {hours} hours. `bot status` says why.")
    rows = [as_row(post) | {"time": at.isoformat(timespec="seconds"), "message": text} for at, post, text in plan]
    lines = (f"{at:%a %d %b %H:%M:%S %Z} {post.id:>5}  {one_line(text)}" for at, post, text in plan)
    show(as_json, rows, "\n".join(lines))


@click.command()
@click.pass_obj
def pause(bot: Bot) -> None:
    """Stop scheduled posts until `bot resume`. A post in flight finishes, and `bot post-now` still works."""
    with open_database(bot.home.queue) as db:
        set_schedule(db, paused=True)
    click.echo("Paused. `bot resume` goes on.")


@click.command()
@click.option(
    "--last-posted",
    metavar="NUMBER",
    type=click.IntRange(0),
    help="After a restore: the number of the newest published post. It and those before it are marked as posted.",
)
@click.pass_obj
def resume(bot: Bot, last_posted: int | None) -> None:
    """Go on after a pause, or after you have cleared what stopped the bot. Missed slots are not made up."""
    timetable = Timetable.of(bot.settings)
    with lock(bot.home, "send"), open_database(bot.home.queue) as db, transaction(db):
        recover(db, timetable)
        if last_posted is not None:
            click.echo(f"Marked {mark_sent_up_to(db, last_posted):,} posts as posted.")
        change_schedule(db, lambda schedule: schedule.after_resuming(timetable, time.time()))
    click.echo("Resumed. `bot preview` shows what comes next.")
