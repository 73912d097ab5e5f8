"""Commands for checking a bot, and for keeping it safe."""

import time
from collections.abc import Callable
from pathlib import Path

import click

from bot.cli import setup
from bot.cli.context import Bot, json_option, say, show
from bot.cli.mix import chosen_mix
from bot.cli.posting import posting_rules
from bot.errors import BotError
from bot.home import Home
from bot.locks import lock
from generator.errors import GeneratorError
from trainer.errors import TrainerError
lazy from bot import backup as backups
lazy from bot import doctor as checks
lazy from bot.cli.forgetting import forget_again
lazy from bot.delivery.recovery import recover
lazy from bot.queue.database import open_database
lazy from bot.timetable import Timetable
lazy from trainer.corpus import read_texts
lazy from trainer.models import load_model


@click.command()
@click.option("--alert", is_flag=True, help="Also send a test alert.")
@json_option
@click.pass_obj
def doctor(bot: Bot, alert: bool, as_json: bool) -> None:
    """Check the whole set-up without posting. Exits 1 if a check fails."""
    home, settings = bot.home, bot.settings
    plan: dict[str, Callable[[], checks.Findings]] = {
        "settings": lambda: checks.check_settings(home, settings),
        "disk": lambda: checks.check_disk(home),
        "destination": lambda: checks.check_destination(home, settings),
        "queue": lambda: _check_queue(bot),
        "models": lambda: _check_models(bot),
        "alerts": lambda: checks.check_alerts(settings, alert),
    }
    results = []
    for name, check in plan.items():
        for result in checks.run_check(name, check):
            results.append(result)
            if not as_json:
                click.echo(f"{result.level:<8} {name:<12} {result.detail}")
    show(as_json, [vars(result) for result in results], "")
    if any(result.level == "failed" for result in results):
        raise SystemExit(1)


def _check_queue(bot: Bot) -> checks.Findings:
    try:
        return checks.check_queue(posting_rules(bot))
    except GeneratorError as error:
        raise BotError(str(error)) from None


def _check_models(bot: Bot) -> checks.Findings:
    if not bot.home.has_sources:
        yield "warning", "There are none, so the queue cannot be refilled. Run `bot import` and `bot train`."
        return
    for name in chosen_mix(bot, []):
        try:
            load_model(bot.home.models, name, read_texts(bot.home.corpus))
            yield "ok", f"{name} loads"
        except TrainerError as error:
            yield "failed", str(error)


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--with-secrets", is_flag=True, help="Include .env, with any tokens in it.")
@click.pass_obj
def backup(bot: Bot, file: Path | None, with_secrets: bool) -> None:
    """Save the queue, corpus and models as one zip file. The daemon may keep running.

    FILE may be a folder. Default: backup-TIME.zip in the home.
    """
    file = file or bot.home.root
    if file.is_dir():
        file /= f"backup-{time.strftime('%Y%m%d-%H%M%S')}.zip"
    elif not file.parent.is_dir():
        raise BotError(f"There is no folder {file.parent}. Make it first.")
    names = backups.back_up(bot.home, file, with_secrets=with_secrets)
    say(f"Saved {', '.join(names)}. Keep the file on another machine.")
    click.echo(file)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.pass_context
def restore(context: click.Context, file: Path) -> None:
    """Put a backup in the home, old or new. Posts sent since it was made are not sent again."""
    bot: Bot = context.obj
    bot.place.root.mkdir(parents=True, exist_ok=True)
    home = bot.home if bot.place.env.exists() else bot.place

    def amend(backup: Home) -> None:
        if home.forgotten.exists() and (outcome := forget_again(home, backup)):
            say(f"The backup held posts that you have forgotten since. They stay forgotten.\n{outcome}")

    if aside := backups.restore(home, file, amend):
        say(f"The files that it replaced are in {aside}.")
    context.invoke(setup.init)
    with lock(bot.home, "send"), open_database(bot.home.queue) as db:
        unverified = recover(db, Timetable.of(bot.settings)).unverified
    click.echo("Restored. Run `bot doctor` next.")
    if unverified:
        say("Before it posts again, the bot reads the account to see what was sent since. If it cannot, it asks you.")
