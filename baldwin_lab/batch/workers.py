"""Where work is done: in this process, in a pool of processes, or on a Dask cluster."""

import itertools
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import Pipe
from multiprocessing.connection import Connection

import cloudpickle
import loky

from baldwin_lab.batch.files import Stopped


@dataclass(frozen=True)
class Workers:
    executor: Executor | None = None  # None is this process
    backlog: int = 1  # tasks handed out at one time, which bounds memory

    def each[T, R](self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """Every item with its result, in the order in which they finish."""
        if self.executor is None:
            yield from ((item, function(item)) for item in items)
            return
        waiting, running = iter(items), {}
        while True:
            for item in itertools.islice(waiting, self.backlog - len(running)):
                running[self.executor.submit(function, item)] = item
            if not running:
                return
            finished = wait(running, return_when=FIRST_COMPLETED).done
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
    lifeline, held = Pipe(duplex=False)
    with lifeline, held:
        pool = loky.ProcessPoolExecutor(jobs, initializer=follow_parent, initargs=(lifeline,))
        try:
            yield Workers(pool, 3 * jobs)
        except BaseException as error:
            held.close()  # which ends the workers at once
            if isinstance(error, BrokenExecutor):
                message = "A worker process died. If memory ran out, try fewer --jobs."
                raise Stopped(message) from error
            raise
        finally:
            pool.shutdown()


def follow_parent(lifeline: Connection) -> None:
    """In a worker: exit when the parent's end of a pipe closes, as it does when it is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def sent_whole(classes: Iterable[type]) -> Iterator[None]:
    """Send these classes to workers as they are here, not as a name to import from a file
    that may be missing there, or edited since."""
    names = {cls.__module__ for cls in classes} - cloudpickle.list_registry_pickle_by_value()
    modules = [sys.modules[name] for name in names if name in sys.modules]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
