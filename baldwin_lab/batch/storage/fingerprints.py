"""Fingerprints of code, which keep runs of different code out of one sweep."""

import dis
import hashlib
import inspect
import pickle
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from baldwin_lab.declarations import Gene, Parameter

# What Python and Mesa note on a class, none of which is behaviour.
_BOOKKEEPING = {
    *("__dict__", "__doc__", "__module__", "__weakref__", "__firstlineno__", "__slotnames__"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "_abc_impl"),
}
_WRITING = {"STORE_SUBSCR", "setdefault", "append", "add", "update", "extend"}


@cache
def model_fingerprint() -> str:
    """Of the source of Baldwin Lab's own model."""
    package = Path(__file__).parents[2]
    files = sorted([*package.glob("agents/**/*.py"), *package.glob("model/**/*.py")])
    files.append(package / "declarations.py")
    return _digest("".join(path.read_text("utf-8") for path in files))


def fingerprint(own: Any, caches: bool = True) -> str:
    """Of a user's class or function, with the constants, functions and classes that it uses.

    It reads the live objects, so it works in a notebook, and it ignores comments, line
    numbers and whatever else stands in the same file. Without `caches`, it also ignores what
    dicts, lists and sets hold, if the code ever writes into such a thing.
    """
    reader = _Reader(own, containers=True)
    text = "\n".join(reader.parts(own))
    if reader.writes and not caches:
        text = "\n".join(_Reader(own, containers=False).parts(own))
    return _digest(text)


class _Reader:
    def __init__(self, own: Any, containers: bool) -> None:
        self.package = own.__module__.partition(".")[0]
        self.containers, self.writes = containers, False
        self.open: list[int] = []  # what is being read, since code can refer to itself

    def _data(self, value: Any) -> Any:
        return None if isinstance(value, dict | list | set) and not self.containers else value

    def parts(self, value: Any) -> Iterator[str]:
        if id(value) not in self.open:
            self.open.append(id(value))
            yield f"({type(value).__name__}"
            yield from self._contents(value)
            yield ")"
            self.open.pop()

    def _contents(self, value: Any) -> Iterator[str]:
        match value:
            case None | str() | bytes() | int() | float():
                yield repr(value)
            case list() | tuple():
                for item in value:
                    yield from self.parts(item)
            case set() | frozenset():
                yield from sorted("".join(self.parts(item)) for item in value)
            case Mapping():
                yield from self.parts(list(value.items()))
            case ModuleType():
                yield value.__name__
            case type() | FunctionType() if self._in_library(value.__module__):
                yield value.__qualname__
                yield from self.parts(getattr(value, "__wrapped__", None))
            case type():
                members = {
                    k: self._data(v)
                    for k, v in sorted(vars(value).items())
                    if not _is_bookkeeping(k, v)
                }
                yield from self.parts([value.__bases__, members])
            case FunctionType():
                defaults: list[Any] = [value.__defaults__, value.__kwdefaults__]
                if not self.containers:
                    given = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
                    defaults = list(map(self._data, given))
                used = list(map(self._data, self._used_by(value)))
                yield from self.parts([value.__code__, defaults, used])
            case Parameter():
                pass  # the manifest has its value, and its help and bounds alter no run
            case Gene():
                yield from self.parts([value.start, value.step, value.low, value.high])
            case CodeType():
                steps = {step.opname for step in dis.get_instructions(value)}
                self.writes |= not _WRITING.isdisjoint([*steps, *value.co_names])
                yield from self.parts([value.co_code, value.co_consts, value.co_names])
            case property():
                yield from self.parts([value.fget, value.fset])
            case cached_property():
                yield from self.parts(value.func)
            case _ if hasattr(value, "__wrapped__"):  # static methods, caches, Numba
                yield from self.parts(inspect.unwrap(value))
            case _:
                # Any other object is what pickle would rebuild it from. An open file has nothing.
                with suppress(TypeError, pickle.PicklingError):
                    yield from self.parts(value.__reduce_ex__(4))

    def _used_by(self, function: FunctionType) -> list[Any]:
        names = sorted(_names(function.__code__))
        used = [function.__globals__[name] for name in names if name in function.__globals__]
        used += inspect.getclosurevars(function).nonlocals.values()
        for value in used:  # which grows, by what is taken from the user's own modules
            if isinstance(value, ModuleType) and not self._in_library(value.__name__):
                taken = [vars(value)[name] for name in names if name in vars(value)]
                used.extend(item for item in taken if not any(item is old for old in used))
        return used

    def _in_library(self, module: str | None) -> bool:
        package = (module or "").partition(".")[0]
        if package == "baldwin_lab":
            return True
        installed = "-packages" in (getattr(sys.modules.get(package), "__file__", "") or "")
        return package != self.package and (installed or package in sys.stdlib_module_names)


def _is_bookkeeping(name: str, value: Any) -> bool:
    # Learner sets these to their default on some of its subclasses.
    return name in _BOOKKEEPING or (
        name in ("can_learn", "can_guess", "can_copy") and value is True
    )


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
