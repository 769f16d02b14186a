"""Showing how many runs are done, and how far a long one has come."""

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
    """A bar that appears at the first report, so that runs stored earlier do not count as speed.

    A single run gets one only if it is long enough to `tell` its generation.
    """
    bars: list[tqdm[Any]] = []

    def show(done: int, news: str) -> None:
        if not bars:
            look: dict[str, Any] = {"desc": name, "unit": " runs", "disable": not shown}
            look["mininterval"] = 0.1 if sys.stderr.isatty() else 10  # a log keeps every update
            bars.append(
                tqdm(total=total, initial=done, miniters=0, smoothing=0, postfix=news, **look)
            )
        bars[0].set_postfix_str(news, refresh=False)
        bars[0].update(done - bars[0].n)

    def report(done: int) -> None:
        if bars or total > 1:
            show(done, "")

    listening = LISTENER.set(lambda news: show(int(bars[0].n) if bars else 0, news))
    try:
        yield report
    finally:
        LISTENER.reset(listening)
        for bar in bars:
            bar.close()
