"""The progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from flagfall.club.audit.source import Source


@contextmanager
def progress_bar(sources: Sequence[Source]) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the bytes and the games done. Draws on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _bytes, _games: None
        return
    total = None if any(source.size is None for source in sources) else sum(source.size or 0 for source in sources)
    with Progress(
        BarColumn(),
        TaskProgressColumn(),
        "{task.fields[games]:,} games",
        TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        # What is redirected goes above the bar, to the terminal, so a listing bound for a file must not be.
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("", total=total, games=0)
        yield lambda done, games: bar.update(task, completed=done, games=games)
