"""The user's own learners and landscapes: loading them, and pointing at their faults."""

import inspect
import runpy
import traceback
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, is_dataclass
from pathlib import Path
from typing import Any

from baldwin_lab.errors import InputError, OwnCodeError, ParameterError
from baldwin_lab.model.parameters.declarations import DECLARATIONS

ARGUMENTS: dict[str, dict[str, tuple[str, ...]]] = {
    "learner": {"__init__": ("self", "model"), "learn": ("self", "world")},
    "landscape": {
        "__init__": ("self", "parameters", "rng"),
        "draw": ("self",),
        "fitness": ("self", "phenotypes"),
    },
}


@dataclass(frozen=True)
class OwnCode:
    """Classes that whoever started the program has made available, by name."""

    learners: dict[str, type] = field(default_factory=dict)
    landscapes: dict[str, type] = field(default_factory=dict)

    def classes(self, parameter: str) -> dict[str, type]:
        return {"learner": self.learners, "landscape": self.landscapes}.get(parameter, {})


def collect(classes: Iterable[type]) -> OwnCode:
    """Sort classes into learners and landscapes."""
    own = OwnCode()
    for cls in classes:
        parameter = "learner" if issubclass(cls, _contract("learner")[0]) else "landscape"
        check_class(parameter, cls)
        if own.classes(parameter).setdefault(cls.__name__, cls) is not cls:
            raise InputError(f"Two {parameter}s are named {cls.__name__}. Rename one.")
    return own


def load(files: Iterable[Path]) -> OwnCode:
    """Run Python files, and collect the learners and landscapes that they define."""
    classes = []
    for file in files:
        if not file.is_file():
            raise InputError(f"There is no file {file}.")
        # A module that cannot be imported, so that its classes reach workers whole.
        module = f"<{file.stem}>"
        try:
            names = runpy.run_path(str(file), run_name=module)
        except Exception as error:
            _point_at({str(file)}, error)
            raise
        found = [
            value
            for value in names.values()
            if isinstance(value, type)
            and value.__module__ == module
            and (_fulfils("learner", value) or _fulfils("landscape", value))
        ]
        if not found:
            raise InputError(
                f"{file} defines no Learner with a learn method, "
                "and no Landscape with a fitness method."
            )
        classes += found
    return collect(classes)


def check_class(parameter: str, cls: type) -> type:
    """Return `cls` if it can serve as a `learner` or `landscape`, or raise the reason."""
    base, method = _contract(parameter)
    if not _fulfils(parameter, cls):
        message = f"{cls.__name__} must subclass {base.__name__} and define {method}."
        raise ParameterError(message, parameter)
    if cls.__name__ in DECLARATIONS[parameter].choices:
        raise ParameterError(f"{cls.__name__} names a built-in {parameter}. Rename it.", parameter)
    if is_dataclass(cls):  # its __init__ is generated, and would not start the base class
        raise fault_in(getattr(cls, method), "cannot be in a dataclass. Remove @dataclass.")
    _refuse_taken_names(parameter, cls)
    # Python would report wrong arguments at the line that calls, which is not the user's.
    for name, arguments in ARGUMENTS[parameter].items():
        function = inspect.getattr_static(cls, name)
        try:
            if inspect.isfunction(function):
                inspect.signature(function).bind(*arguments)
        except TypeError:
            raise fault_in(function, f"must take ({', '.join(arguments)}).") from None
    return cls


def _refuse_taken_names(parameter: str, cls: type) -> None:
    """A helper that happened to be named `score`, say, would silently replace the model's own."""
    base, _ = _contract(parameter)
    ours = [part for part in cls.__mro__ if part.__module__.startswith("baldwin_lab.")]
    taken = {name for part in ours for name in vars(part) if not name.startswith("_")}
    taken -= {*ARGUMENTS[parameter], "founder_strategies"}
    problem = f"is a name that {base.__name__} needs for itself. Rename it."
    for part in cls.__mro__[: cls.__mro__.index(ours[0])]:
        for name, member in vars(part).items():
            if name in taken and inspect.isfunction(member):
                raise fault_in(member, problem)
            if name in taken:
                raise ParameterError(f"{part.__name__}.{name} {problem}", parameter)


def check_started(made: object, attribute: str) -> None:
    """Refuse a new learner or landscape that lacks what its base class sets."""
    if not hasattr(made, attribute):
        raise fault_in(type(made).__init__, "must call super().__init__ with its arguments.")


def fault_in(method: Any, problem: str) -> OwnCodeError:
    """The error for a method of the user's that returned the wrong thing."""
    code = inspect.unwrap(method).__code__
    return OwnCodeError(f"{code.co_filename}:{code.co_firstlineno}: {code.co_qualname} {problem}")


@contextmanager
def blame(*settings: object) -> Iterator[None]:
    """Turn an error that arises in one of the user's classes into one that names its line."""
    try:
        yield
    except Exception as error:
        files = {
            member.__code__.co_filename
            for cls in settings
            if isinstance(cls, type)
            for _, member in inspect.getmembers(cls, inspect.isfunction)
            if not (member.__module__ or "").startswith(("baldwin_lab.", "mesa.", "typing"))
        }
        _point_at(files, error)
        raise


def _point_at(files: Collection[str], error: Exception) -> None:
    """If the error arose in one of these files, raise one that names the line."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames if frame.filename in files]
    text = " ".join(str(error).split())
    if isinstance(error, SyntaxError) and error.filename in files:
        places, text = [(str(error.filename), error.lineno)], error.msg
    if places and not isinstance(error, OwnCodeError):
        file, line = places[-1]
        raise OwnCodeError(f"{file}:{line}: {type(error).__name__}: {text}") from error


def _fulfils(parameter: str, cls: type) -> bool:
    base, method = _contract(parameter)
    return issubclass(cls, base) and getattr(cls, method) is not getattr(base, method)


def _contract(parameter: str) -> tuple[type, str]:
    # Imported late, so that checking plain settings does not wait for Mesa and Numba.
    from baldwin_lab.agents.learner import Learner
    from baldwin_lab.model.landscapes.graded import Landscape

    return (Learner, "learn") if parameter == "learner" else (Landscape, "fitness")
