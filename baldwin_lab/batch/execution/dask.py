"""Workers on a Dask cluster. They send results back, so they need no shared disk."""

import logging
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial

from baldwin_lab.batch.execution.workers import Workers
from baldwin_lab.batch.storage.files import Stopped
from baldwin_lab.batch.storage.fingerprints import model_fingerprint
from baldwin_lab.errors import InputError

BACKLOG = 4000  # enough to keep a large cluster busy
SECONDS_TO_CONNECT = 10


class _Cluster(Workers):
    def each[T, R](self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        return super().each(partial(_on_same_model, model_fingerprint(), function), items)


def _on_same_model[T, R](fingerprint: str, function: Callable[[T], R], item: T) -> R:
    if model_fingerprint() != fingerprint:
        raise Stopped("A Dask worker has another version of Baldwin Lab. Install this one there.")
    return function(item)


@contextmanager
def connect(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask. Install Baldwin Lab's dask extra.") from None
    try:
        client = distributed.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        if not client.nthreads():
            warnings.warn(f"{address} has no workers yet. The sweep waits for some.", stacklevel=1)
        yield _Cluster(client.get_executor(pure=False), BACKLOG)
    except distributed.KilledWorker as error:
        raise Stopped("One chunk ended several Dask workers. Give them more memory.") from error
    except CancelledError as error:
        raise Stopped(f"The Dask scheduler at {address} was lost.") from error
    finally:
        with distributed.utils.silence_logging_cmgr(logging.CRITICAL):  # of a lost scheduler
            client.close()
