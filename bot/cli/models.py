"""Commands for the models that have been trained."""

from contextlib import suppress
from pathlib import Path
from typing import Any
lazy from datetime import UTC, datetime

import click

from bot.cli.context import Bot, json_option, show
from bot.cli.mix import check_name
from bot.cli.recipe_options import describe
from bot.locks import lock, training_lock
from trainer.errors import TrainerError
from trainer.kinds import tasks
lazy from trainer.adoption import held_out_loss
lazy from trainer.corpus import read_posts, read_texts, speakers_of
lazy from trainer.model_file import model_names, model_path, read_settings
lazy from trainer.runs import Run, find_run, list_runs


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def models(context: click.Context, as_json: bool) -> None:
    """List, compare and switch between training runs."""
    if not context.invoked_subcommand:
        context.invoke(list_, as_json=as_json)


@models.command("list")
@json_option
@click.pass_obj
def list_(bot: Bot, as_json: bool) -> None:
    """List the runs, newest first, and mark those in use."""
    folder, runs = bot.home.models, {run.id: run for run in list_runs(bot.home.models)}
    rows, used = [], set()
    for name in model_names(folder):
        run_id = None
        with suppress(TrainerError):  # `bot doctor` reports a damaged one
            run_id = read_settings(model_path(folder, name)).get("run")
        used.add(run_id)
        rows.append(_row(runs[run_id], name, True) if run_id in runs else _row_without_run(folder, name))
    rows += [_row(run, run.record.name, False) for run in runs.values() if run.id not in used]
    rows.sort(key=lambda row: row["trained"], reverse=True)
    lines = [f"{'run':20}{'in use as':14}{'loss':>6}  {'trained (UTC)':18}options"]
    for row in rows:
        loss = "-" if row["validation_nats_per_char"] is None else f"{row['validation_nats_per_char']:.3f}"
        note = describe(row["options"]) + " (unfinished)" * (row["state"] == "stopped")
        when = row["trained"][:16].replace("T", " ")
        lines.append(f"{row['run']:19} {row['name'] * row['in_use']:13} {loss:>6}  {when:18}{note}".rstrip())
    show(as_json, rows, "\n".join(lines) if rows else "There are no models yet. Run `bot train`.")


def _row(run: Run, name: str, in_use: bool) -> dict[str, Any]:
    record = run.record
    return {
        "name": name,
        "run": run.id,
        "in_use": in_use,
        "state": "finished" if record.standing.finished else "stopped",
        "trained": record.trained,
        "validation_nats_per_char": record.validation_nats_per_char,
        "options": record.options,
        "curve": [vars(check) for check in record.standing.curve],
    }


def _row_without_run(folder: Path, name: str) -> dict[str, Any]:
    """The n-gram, or a model that was copied in."""
    trained = datetime.fromtimestamp(model_path(folder, name).stat().st_mtime, UTC).isoformat(timespec="milliseconds")
    row = {"name": name, "run": name, "in_use": True, "state": "finished", "trained": trained}
    return row | {"validation_nats_per_char": None, "options": {}, "curve": []}


@models.command()
@click.argument("run_ids", metavar="RUN...", nargs=-1, required=True)
@json_option
@click.pass_obj
def compare(bot: Bot, run_ids: tuple[str, ...], as_json: bool) -> None:
    """Score the networks of runs on today's held-out posts, and show where their recipes differ."""
    posts, table = read_posts(bot.home.corpus), {}
    texts = [post.text for post in posts]
    for run in [find_run(bot.home.models, run_id) for run_id in run_ids]:
        loss, now = held_out_loss(run.model_file(texts), texts, speakers_of(posts)), run.record.standing
        table[run.id] = {"nats_per_char": round(loss, 4), "seconds": round(now.seconds), "steps_taken": now.step}
        table[run.id] |= run.record.recipe
    lines = [" " * 16 + "".join(f"{run_id:>16}" for run_id in table)]
    for key in dict.fromkeys(key for column in table.values() for key in column):
        values = [str(column.get(key, "-")) for column in table.values()]
        if key == "nats_per_char" or len(set(values)) > 1:
            lines.append(f"{key.replace('_', ' '):16}" + "".join(f"{value:>16}" for value in values))
    show(as_json, table, "\n".join(lines))


@models.command()
@click.argument("run_id", metavar="RUN")
@click.option("--as", "name", help="The name for BOT_MIX. Default: the one it was trained under.")
@click.pass_obj
def use(bot: Bot, run_id: str, name: str | None) -> None:
    """Put a run's model to use. Posts that are already queued stay."""
    run = find_run(bot.home.models, run_id)
    name = name or run.record.name
    check_name(name)
    if name in {"ngram", *tasks()} and name != run.record.name:
        raise click.UsageError(f"{name} is the name of another kind of model. Choose another with --as.")
    with lock(bot.home, "corpus"):
        run.put_to_use(name, read_texts(bot.home.corpus))
    click.echo(f"{run.id} is now in use as {name}.")


@models.command()
@click.argument("run_ids", metavar="RUN...", nargs=-1, required=True)
@click.pass_obj
def remove(bot: Bot, run_ids: tuple[str, ...]) -> None:
    """Delete runs to free their disk space. A model in use is a copy, and stays."""
    with training_lock(bot.home):
        for run in [find_run(bot.home.models, run_id) for run_id in dict.fromkeys(run_ids)]:
            run.remove()
            click.echo(f"Removed {run.id}.")
