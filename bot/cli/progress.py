"""Progress bars on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields a function of the share done and a note. In a log or a pipe, the bar is printed at each fifth."""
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
