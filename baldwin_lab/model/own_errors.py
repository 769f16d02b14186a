"""Turning a fault in the user's code into one line that names its file and line."""

import ctypes
import inspect
import random
import threading
import traceback
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np

from baldwin_lab.declarations import members
from baldwin_lab.errors import OwnCodeError, error_in

MT19937_BYTES = 4 * 625  # its 624 words, and its place among them


def watching(own_code: Sequence[Any]) -> AbstractContextManager[None]:
    """Run a block that may call these classes and functions of the user's."""
    return _watching(own_code) if own_code else nullcontext()


@contextmanager
def _watching(own_code: Sequence[Any]) -> Iterator[None]:
    before = _global_random_state()
    try:
        yield
    except Exception as error:
        point_at({function.__code__.co_filename for function in functions_of(own_code)}, error)
        raise
    if _global_random_state() != before and (functions := functions_of(own_code)):
        raise error_in(
            max(functions, key=_mentions_random),
            "draws from the global random or np.random, or calls something that does, so a seed "
            "would not replay the run. Draw from self.rng, or in a learner from self.random.",
        )


def _global_random_state() -> object:
    # Off the main thread, as in a Dask worker, other threads draw from these too.
    if threading.current_thread() is not threading.main_thread():
        return None
    generator = np.random.get_bit_generator()
    if isinstance(generator, np.random.MT19937):  # its `state` takes a tenth of a generation
        return random.getstate(), ctypes.string_at(generator.ctypes.state_address, MT19937_BYTES)
    return random.getstate(), repr(generator.state)


def _mentions_random(function: Any) -> bool:
    return not {"random", "np", "numpy", "nx", "networkx"}.isdisjoint(function.__code__.co_names)


def functions_of(own_code: Sequence[Any]) -> list[Any]:
    """The functions that the user wrote, be they alone or in classes."""
    found = [
        member.fget if isinstance(member, property) else inspect.unwrap(member)
        for item in own_code
        for member in (members(item).values() if isinstance(item, type) else [item])
    ]
    return [
        function
        for function in filter(inspect.isfunction, found)
        if not (function.__module__ or "").startswith(("baldwin_lab.", "mesa.", "typing"))
    ]


def point_at(files: Collection[str], error: Exception) -> None:
    """If the error arose in one of these files, or one beside them, raise one that names it."""
    folders = {Path(file).resolve().parent for file in files if file.endswith(".py")}

    def is_own(file: str) -> bool:
        return file in files or (file.endswith(".py") and Path(file).resolve().parent in folders)

    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames if is_own(frame.filename)]
    text = " ".join(str(error).split())
    if isinstance(error, SyntaxError) and is_own(str(error.filename)):
        places, text = [(str(error.filename), error.lineno)], error.msg
    if places and not isinstance(error, OwnCodeError):
        file, line = places[-1]
        raise OwnCodeError(f"{file}:{line}: {type(error).__name__}: {text}") from error


def check_started(made: object, attribute: str) -> None:
    """Refuse a new landscape or network that lacks what its base class sets."""
    if not hasattr(made, attribute):
        raise error_in(type(made).__init__, "must call super().__init__ with its arguments.")
