"""Sending work to another process, together with any classes of the user's that it needs."""

import functools
import io
import marshal
import pickle
import sys
from collections.abc import Callable
from contextlib import ExitStack
from types import CodeType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from baldwin_lab.errors import InputError
from baldwin_lab.model.parameters.schema import Parameters


def pack(value: object) -> bytes:
    """A pickle that loads in a process which has never seen the user's code."""
    file = io.BytesIO()
    with ExitStack() as undo:
        try:
            _Pickler(file, undo).dump(value)
        except (pickle.PicklingError, TypeError) as error:
            raise InputError(f"Your code cannot be sent to another process: {error}.") from error
    return file.getvalue()


def call(packed: bytes) -> Any:
    return pickle.loads(packed)()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, undo: ExitStack) -> None:
        super().__init__(file)
        self.undo = undo

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Parameters):
            # The classes go as they are here, not as names to import from a file that may be
            # missing there, or edited since.
            for item in value.own_code:
                if not _goes_whole(item.__module__) and not item.__module__.startswith(
                    "baldwin_lab."
                ):
                    module = sys.modules[item.__module__]
                    cloudpickle.register_pickle_by_value(module)
                    self.undo.callback(cloudpickle.unregister_pickle_by_value, module)
        if isinstance(value, CodeType):  # cloudpickle would drop the file's name, which errors cite
            return marshal.loads, (marshal.dumps(value),)
        if isinstance(value, functools._lru_cache_wrapper) and _goes_whole(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _goes_whole(module: str) -> bool:
    registered = module in cloudpickle.list_registry_pickle_by_value()
    return registered or module == "__main__" or module not in sys.modules


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)
