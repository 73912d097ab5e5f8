"""Progress bars on standard error."""

import json
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from bot.children import PROGRESS_AS_JSON

JSON_SECONDS = 0.5


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields a function of the share done and a note. In a log or a pipe, the bar is printed at each fifth."""
    if PROGRESS_AS_JSON in os.environ:
        yield _json_lines(title)
        return
    console = Console(stderr=True)
    columns = (
        TextColumn("{task.description}"),
        BarColumn(20),
        TaskProgressColumn(),
        TimeRemainingColumn(compact=True),
        TextColumn("left  {task.fields[note]}", markup=False),
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=1, note="")

        def update(done: float, note: str) -> None:
            new_fifth = int(done * 5) > int(bar.tasks[0].completed * 5)
            bar.update(task, completed=done, note=note)
            if new_fifth and not console.is_terminal and (bar.tasks[0].elapsed or 0) > 2:
                console.print(bar.get_renderable())

        yield update


def _json_lines(title: str) -> Callable[[float, str], None]:
    last = -math.inf

    def update(done: float, note: str) -> None:
        nonlocal last
        if time.monotonic() - last >= JSON_SECONDS:
            last = time.monotonic()
            print(json.dumps({"title": title, "done": float(done), "note": note}), file=sys.stderr, flush=True)

    update(0, "")
    return update
