"""Where work is done: in this process, in a pool of processes, or on a Dask cluster."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import loky

from baldwin_lab.batch.execution.pickling import call, pack
from baldwin_lab.batch.execution.processes import Pool
from baldwin_lab.batch.execution.progress import LISTENER


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None  # None is this process
    backlog: int = 1  # tasks handed out at one time, which bounds memory

    def each[T, R](self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Every item with its result, in the order in which they finish."""
        if self.executor is None:
            yield from ((item, function(item)) for item in items)
            return
        waiting = iter(items)
        running: dict[Future[R], T] = {}
        while True:
            for item in itertools.islice(waiting, self.backlog - len(running)):
                running[self.executor.submit(call, pack(partial(function, item)))] = item
            if not running:
                return
            # On Windows, Ctrl-C cannot end a wait that has no time limit.
            finished = wait(running, timeout=0.2, return_when=FIRST_COMPLETED).done
            # Failures come last, so that all that did finish can be saved.
            for future in sorted(finished, key=lambda f: f.cancelled() or bool(f.exception())):
                yield running.pop(future), future.result()


def all_cores() -> int:
    """The cores that this process may use, within any limit of a container or a queue."""
    return int(loky.cpu_count())


@contextmanager
def local(jobs: int) -> Iterator[Workers]:
    """`jobs` processes on this machine. One job is this process itself."""
    if jobs == 1:
        yield Workers()
        return
    with Pool(jobs, LISTENER.get()) as pool:
        yield Workers(pool, 8 * jobs)
