"""Commands for the corpus."""

from collections.abc import Callable
from pathlib import Path

import click

from bot.cli.context import Bot, json_option, one_line, show
from bot.locks import lock
from trainer.read_options import SPLITS, ReadOptions
lazy from bot.cli.intake import bans, describe, report_as_json
lazy from trainer.corpus import read_corpus
lazy from trainer.importing import Report, add_posts
lazy from trainer.readers import read_sources

POSTS_FILE = click.Path(exists=True, allow_dash=True, path_type=Path)


def reading_options[F: Callable[..., None]](command: F) -> F:
    """The fields of ReadOptions."""
    for option in (
        click.option("--split", type=click.Choice(SPLITS), help="What divides the posts of a text file."),
        click.option("--sheet", help="The sheet of a workbook that holds the posts."),
        click.option("--column", help="The column or JSON field that holds the posts. A number, if it has no name."),
        click.option("--encoding", help="The encoding, if it is not Unicode: cp1252, for one."),
        click.option("--format", help="text, csv, tsv, json or xlsx, if neither the name nor the content shows it."),
    ):
        command = option(command)
    return command


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=POSTS_FILE)
@reading_options
@click.option("--dry-run", is_flag=True, help="Only report what would be added and dropped.")
@json_option
@click.pass_obj
def import_(bot: Bot, /, files: tuple[Path, ...], dry_run: bool, as_json: bool, **options: str | None) -> None:
    """Add posts to the corpus from files, folders and archives.

    It reads text, scripts, CSV, TSV, xlsx, JSON and JSON Lines, and what Facebook, X, Mastodon, Bluesky and Reddit
    export. A FILE of - is standard input. If one file is bad, none is added.
    """
    report = Report()
    sources = (source for file in files for source in read_sources(file, ReadOptions(**options)))
    with lock(bot.home, "corpus"):
        add_posts(bot.home.corpus, sources, report, bans(bot.home), dry_run=dry_run)
    show(as_json, report_as_json(report), describe(report, dry_run=dry_run))


@click.group()
def corpus() -> None:
    """Show the real posts that the models learn from."""


@corpus.command("list")
@json_option
@click.pass_obj
def list_(bot: Bot, as_json: bool) -> None:
    """Print the posts, one a line, in the order imported."""
    posts = read_corpus(bot.home.corpus)
    rows = [{"text": post.text, "source": post.source, "time": post.time, "speaker": post.speaker} for post in posts]
    show(as_json, rows, "\n".join(one_line(post.text) for post in posts))
