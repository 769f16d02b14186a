"""Showing how many runs are done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

type Progress = Callable[[int], object]  # is told how many runs are done so far
type Listener = Callable[[Any], object]

LISTENER: ContextVar[Listener] = ContextVar("listener", default=lambda news: None)


def tell(news: object) -> None:
    """From inside a task: pass news to whoever waits for it, in this process or its parent."""
    LISTENER.get()(news)


@contextmanager
def progress_bar(total: int, name: str | None = None, shown: bool = True) -> Iterator[Progress]:
    """A bar that appears at the first report, so that runs stored earlier do not count as speed."""
    bars: list[tqdm[Any]] = []

    def report(done: int) -> None:
        if not bars:
            look: dict[str, Any] = {"desc": name, "unit": " runs", "disable": not shown}
            seconds = 0.1 if sys.stderr.isatty() else 10  # a log keeps every update
            bars.append(tqdm(total=total, initial=done, mininterval=seconds, miniters=1, **look))
        bars[0].update(done - bars[0].n)

    try:
        yield report
    finally:
        for bar in bars:
            bar.close()
