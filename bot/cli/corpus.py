"""Commands for the corpus."""

from collections.abc import Callable
from pathlib import Path

import click

from bot.cli.context import Bot, json_option, one_line, say, show
from bot.errors import BotError
from bot.locks import lock
from trainer.read_options import SPLITS, ReadOptions
lazy from bot.cli import forgetting
lazy from bot.cli.intake import bans, count_posts, describe, example, report_as_json
lazy from trainer.atomic import replace_file
lazy from trainer.corpus import Post, read_corpus
lazy from trainer.corpus_stats import measure
lazy from trainer.exporting import EXPORTERS, as_record
lazy from trainer.forgetting import find_by_source, find_by_text
lazy from trainer.importing import Report, add_posts
lazy from trainer.readers import read_sources

POSTS_FILE = click.Path(exists=True, allow_dash=True, path_type=Path)
ROWS_SHOWN = 10
ALPHABET_SHOWN = 60


def reading_options[F: Callable[..., None]](command: F) -> F:
    """The fields of ReadOptions."""
    for option in (
        click.option("--split", type=click.Choice(SPLITS), help="What divides the posts of a text file."),
        click.option("--continuous", "split", flag_value="passages", help="The file is running text, such as a book."),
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
    """Show, export or forget the real posts that the models learn from."""


@corpus.command("list")
@json_option
@click.pass_obj
def list_(bot: Bot, as_json: bool) -> None:
    """Print the posts, one a line, in the order imported."""
    posts = read_corpus(bot.home.corpus)
    show(as_json, list(map(as_record, posts)), "\n".join(one_line(post.text) for post in posts))


@corpus.command()
@json_option
@click.pass_obj
def stats(bot: Bot, as_json: bool) -> None:
    """Count the posts by source, and say whether they are enough to train on."""
    found = measure(read_corpus(bot.home.corpus))
    commonest = "".join(filter(str.isprintable, found.alphabet.replace(" ", "")))[:ALPHABET_SHOWN]
    lines = [
        f"{count_posts(found.posts)}, {found.characters:,} characters.",
        *_largest("Sources", found.sources),
        *_largest("Speakers", found.speakers),
        "Length: " + ", ".join(f"{name} {length:,}" for name, length in found.lengths.items()),
        f"Alphabet: {len(found.alphabet):,} characters, {found.rare_characters:,} of them rare. {commonest}",
        found.verdict,
    ]
    text = "\n".join(lines) if found.posts else "The corpus is empty. Add posts with `bot import FILE`."
    show(as_json, vars(found), text)


def _largest(title: str, counts: dict[str, int]) -> list[str]:
    rows = [f"{count:>10,}  {_printable(name)}" for name, count in list(counts.items())[:ROWS_SHOWN]]
    more = [f"{'':>10}  and {len(counts) - ROWS_SHOWN:,} more"] * (len(counts) > ROWS_SHOWN)
    return [f"{title}:", *rows, *more] if counts else []


def _printable(name: str) -> str:
    """A name from a zip may hold a terminal's control codes."""
    return name if name.isprintable() else ascii(name)


@corpus.command()
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--format", "format_", help="jsonl, json or csv. Default: by FILE's ending, or jsonl on standard output.")
@click.pass_obj
def export(bot: Bot, file: Path, format_: str | None) -> None:
    """Write the posts, with their sources, times and speakers, to a new FILE or to standard output."""
    format_ = (format_ or file.suffix.removeprefix(".") or "jsonl").lower()
    if format_ not in EXPORTERS:
        raise click.UsageError(f"{format_} cannot be written. Use one of: {', '.join(EXPORTERS)}.")
    posts = read_corpus(bot.home.corpus)
    content = EXPORTERS[format_](posts).encode(errors="replace")
    if str(file) == "-":
        click.echo(content, nl=False)
    elif file.exists():
        raise BotError(f"{file} exists. Remove it, or choose another name.")
    else:
        replace_file(file, content)
        say(f"Wrote {count_posts(len(posts))} to {file}.")


@corpus.command()
@click.argument("text", required=False)
@click.option("--source", help="Forget every post from this source, as `bot corpus stats` names it.")
@click.option("--all", "every", is_flag=True, help="Forget every post that holds TEXT.")
@click.option("--dry-run", is_flag=True, help="Only list what would be forgotten.")
@json_option
@click.pass_obj
def forget(bot: Bot, text: str | None, source: str | None, every: bool, dry_run: bool, as_json: bool) -> None:
    """Remove a post for good. TEXT is the post, or a phrase that only it holds.

    It leaves the corpus and the n-gram, and comes back neither by import nor as output, whole or in part.
    """
    if bool(text) == bool(source):
        raise click.UsageError("Give either TEXT or --source.")
    # A refill that is under way has not heard of this post, so wait for it and check what it queues.
    with lock(bot.home, "refill"), lock(bot.home, "corpus"):
        posts = read_corpus(bot.home.corpus)
        gone = _by_text(posts, text, every) if text else find_by_source(posts, source or "")
        if not gone:
            advice = "Try a shorter phrase from it." if text else "`bot corpus stats` lists the sources."
            raise BotError(f"No post matches, so nothing has changed. It may be forgotten already. {advice}")
        if dry_run:
            listed = [post.text for post in posts if post.text in gone]
            lines = [f"Would forget {count_posts(len(gone))}.", *map(example, listed)]
            return show(as_json, {"forgotten": len(gone), "texts": listed}, "\n".join(lines))
        outcome = forgetting.forget(bot.home, posts, gone)
    document = {"forgotten": len(gone), "total": len(posts) - len(gone)} | vars(outcome)
    return show(as_json, document, f"Forgot {count_posts(len(gone))}.\n{outcome}")


def _by_text(posts: list[Post], text: str, every: bool) -> set[str]:
    same, holding = find_by_text(posts, text)
    if every or (not same and len(holding) == 1):
        return same | holding
    if holding and not same:
        found = "\n".join(map(example, sorted(holding)[:ROWS_SHOWN]))
        raise BotError(
            f"{len(holding):,} posts hold that phrase. Give more of the one you mean, or add --all.\n{found}"
        )
    return same
