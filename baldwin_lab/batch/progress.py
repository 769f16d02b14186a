"""Showing how many runs are done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

type Progress = Callable[[int], object]  # is told how many runs are done so far


@contextmanager
def progress_bar(total: int, name: str | None = None, shown: bool = True) -> Iterator[Progress]:
    """A bar that appears at the first report, so that runs stored earlier do not count as speed."""
    bars: list[tqdm[Any]] = []

    def report(done: int) -> None:
        if not bars:
            bars.append(tqdm(desc=name, total=total, initial=done, unit=" runs", disable=not shown))
        bars[0].update(done - bars[0].n)

    try:
        yield report
    finally:
        for bar in bars:
            bar.close()
