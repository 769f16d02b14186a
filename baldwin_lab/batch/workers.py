"""Where work is done: in this process, in a pool of processes, or on a Dask cluster."""

import itertools
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any

import loky
from tqdm import tqdm

from baldwin_lab.batch.files import Stopped
from baldwin_lab.batch.packing import pack
from baldwin_lab.batch.startup import collect_less_garbage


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
                running[self.executor.submit(_call, pack(partial(function, item)))] = item
            if not running:
                return
            finished = wait(running, return_when=FIRST_COMPLETED).done
            # Failures come last, so that all that did finish can be saved.
            for future in sorted(finished, key=lambda f: f.cancelled() or bool(f.exception())):
                yield running.pop(future), future.result()


def _call(packed: bytes) -> Any:
    return pickle.loads(packed)()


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
        pool = loky.ProcessPoolExecutor(jobs, initializer=start_worker, initargs=(lifeline,))
        try:
            yield Workers(pool, 8 * jobs)
        except BaseException as error:
            held.close()  # which ends the workers at once
            if isinstance(error, BrokenExecutor):
                message = (
                    "A worker process died, perhaps for lack of memory. Try again, with fewer jobs."
                )
                raise Stopped(message) from error
            raise
        finally:
            _shut_down(pool)


def _shut_down(pool: loky.ProcessPoolExecutor) -> None:
    """Loky does not wait for the thread that feeds its workers. If that thread ends last, it frees
    the queue's semaphores, and an exit that cuts it short warns the user of a leak."""
    queue = pool._call_queue
    pool.shutdown()
    if queue._thread is not None:
        queue._thread.join(timeout=2)  # it never ends if the workers died with their pipe full


def start_worker(lifeline: Connection) -> None:
    """Exit when the parent's end of a pipe closes, as it does even if the parent is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=watch, daemon=True).start()
    tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a killed worker would leak
    collect_less_garbage()
