"""Worker processes on this machine, each with a pipe of its own.

In the standard library's pool and in Loky's, all workers answer through one pipe, and one that
ends in the middle of an answer leaves the parent waiting for ever. Loky still starts the
processes, since it does so without running the user's script again.
"""

import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from loky.backend import get_context
from tqdm import tqdm

from baldwin_lab.batch.execution.startup import collect_less_garbage
from baldwin_lab.batch.storage.files import Stopped

DIED = "A worker process died, perhaps for lack of memory. Try again, with fewer jobs."


class Pool(Executor):
    """Leaving its `with` block by an error ends the workers at once."""

    def __init__(self, jobs: int) -> None:
        self._threads = ThreadPoolExecutor(jobs)  # each waits for one worker's answer
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._processes = []
        lifeline, self._held = Pipe(duplex=False)
        with lifeline:
            for _ in range(jobs):
                ours, theirs = Pipe()
                with theirs:  # closed here, so that the pipe ends when the worker does
                    process = get_context("loky").Process(
                        target=_serve, args=(theirs, lifeline), daemon=True
                    )
                    process.start()
                self._processes.append(process)
                self._idle.put(ours)

    def submit[T](self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._threads.submit(self._ask, partial(function, *args, **kwargs))

    def _ask(self, task: Callable[[], Any]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError) as lost:
            raise Stopped(DIED) from lost
        finally:
            self._idle.put(pipe)
        if error is not None:
            raise error
        return result

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        with self._held:
            if error_type is not None:
                self._held.close()
            self._threads.shutdown(cancel_futures=True)
            while not self._idle.empty():
                self._idle.get().close()
            for process in self._processes:
                process.join()


def _serve(pipe: Connection, lifeline: Connection) -> None:
    start_worker(lifeline)
    with suppress(EOFError, OSError):  # the parent has closed its end
        while True:
            pipe.send_bytes(cloudpickle.dumps(_attempt(pipe.recv())))


def _attempt(task: Callable[[], Any]) -> tuple[Any, BaseException | None]:
    try:
        return task(), None
    except BaseException as error:
        error.add_note(f"In the worker: {traceback.format_exc()}")  # a pickle has no traceback
        return None, error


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
