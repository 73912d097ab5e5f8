"""Commands for the corpus."""

import textwrap
from collections.abc import Callable
from pathlib import Path

import click

from bot.cli.context import Bot, json_option, one_line, show
from bot.locks import lock
from trainer.readers.plain_text import SPLITS
lazy from trainer.corpus import read_corpus
lazy from trainer.importing import import_files
lazy from trainer.readers import ReadOptions

POSTS_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def reading_options[F: Callable[..., None]](command: F) -> F:
    """The fields of ReadOptions."""
    for option in (
        click.option("--split", type=click.Choice(list(SPLITS)), help="What divides the posts of a text file."),
        click.option("--encoding", help="The encoding, if it is not Unicode: cp1252, for one."),
        click.option("--column", help="The JSON field that holds the posts."),
    ):
        command = option(command)
    return command


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=POSTS_FILE)
@reading_options
@json_option
@click.pass_obj
def import_(bot: Bot, /, files: tuple[Path, ...], as_json: bool, **options: str | None) -> None:
    """Add posts from text, JSON or JSON Lines files to the corpus."""
    with lock(bot.home, "corpus"):
        report = import_files(bot.home.corpus, files, ReadOptions(**options))
    lines = [f"Added {report.added:,} posts. The corpus holds {report.total:,}."]
    for reason, texts in report.dropped.items():
        example = textwrap.shorten(texts[0], 60, placeholder="…")
        lines.append(f"Dropped {len(texts):,}: {reason}" + (f', such as "{example}"' if example else ""))
    dropped = {reason: len(texts) for reason, texts in report.dropped.items()}
    show(as_json, {"added": report.added, "total": report.total, "dropped": dropped}, "\n".join(lines))


@click.group()
def corpus() -> None:
    """Show the real posts that the models learn from."""


@corpus.command("list")
@json_option
@click.pass_obj
def list_(bot: Bot, as_json: bool) -> None:
    """Print the posts, one a line, in the order imported."""
    posts = read_corpus(bot.home.corpus)
    rows = [{"text": post.text, "source": post.source} for post in posts]
    show(as_json, rows, "\n".join(one_line(post.text) for post in posts))
