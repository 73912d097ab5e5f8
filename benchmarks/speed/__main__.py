"""Prints Markdown tables: a column for each corpus FILE, then for two sizes of queue, then for the review page."""

from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import corpora, pages, queues


@click.command(help=__doc__)
@click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--training-seconds", default=30, show_default=True)
@click.option("--only", type=click.Choice(["corpora", "queues", "pages"]))
def main(files: tuple[Path, ...], training_seconds: int, only: str | None) -> None:
    with TemporaryDirectory() as folder:
        homes = (Path(folder) / str(number) for number in count())
        tables = {
            "corpora": {file.name: corpora.measure(next(homes), file, training_seconds) for file in files},
            "queues": {f"{rows:,} queued": queues.measure(next(homes), rows) for rows in (5000, 50_000)},
            "pages": {name: pages.measure(next(homes), *case) for name, case in pages.CASES.items()},
        }
        for name, columns in tables.items():
            if columns and only in {None, name}:
                print_table(columns)


def print_table(columns: Mapping[str, Iterable[tuple[str, object]]]) -> None:
    """Each column is measured as it is read, and its figures go to standard error meanwhile."""
    rows: dict[str, dict[str, object]] = {}
    for name, figures in columns.items():
        for title, figure in figures:
            click.echo(f"{name}, {title}: {figure}", err=True)
            rows.setdefault(title, {})[name] = figure
    lines = [["", *columns], ["---", *["--:"] * len(columns)]]
    lines += [[title, *(str(row.get(name, "–")) for name in columns)] for title, row in rows.items()]
    click.echo("".join(f"| {' | '.join(line)} |\n" for line in lines))


main()
