"""Prints a Markdown table: each corpus FILE, then two sizes of queue, then the review page."""

from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import corpora, queues
from benchmarks.speed.measuring import python, row


@click.command(help=__doc__)
@click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--training-seconds", default=30, show_default=True)
@click.option("--only", type=click.Choice(["corpora", "queues", "web"]))
def main(files: tuple[Path, ...], training_seconds: int, only: str | None) -> None:
    row("Work", "Time, peak memory", "Peer", "Ratio")
    row(*["---"] * 4)
    with TemporaryDirectory() as folder:
        for number, file in enumerate(files if only in {None, "corpora"} else ()):
            corpora.measure(Path(folder) / f"corpus-{number}", file, training_seconds)
        for rows in (5000, 50_000) if only in {None, "queues"} else ():
            queues.measure(Path(folder) / f"queue-{rows}", rows)
    if only in {None, "web"}:
        print("\n" + python("-m", "benchmarks.web_pages").output)


main()
