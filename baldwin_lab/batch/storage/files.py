"""Writing files so that a crash or a full disk never leaves half of one."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from baldwin_lab.errors import InputError

LOCK = ".lock"
UNFINISHED = ".unfinished"
_LEFT_BY_FILE_BROWSERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


class Stopped(InputError):
    """Work could not go on, for a cause outside the program. What was finished is kept."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write. It takes the place of `path` only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}{UNFINISHED}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, data: str | bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as file:
        file.write(data.encode() if isinstance(data, str) else data)


@contextmanager
def output(path: Path | None) -> Iterator[Callable[[bytes], object]]:
    """Writes a command's --out. Open it before the work, so that a wrong path wastes no time."""
    if path is None:
        yield lambda data: None
        return
    try:
        special = path.exists() and not path.is_file()  # a pipe, say, is not to be replaced
        with path.open("wb") if special else replacing(path.resolve()) as file:
            yield file.write
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def claim(folder: Path, marker: str) -> Iterator[None]:
    """Lock a folder that is new, empty, or known as ours by a file named `marker`."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give a folder.")
        folder.mkdir(parents=True, exist_ok=True)
        names = {path.name for path in folder.iterdir() if path.suffix != UNFINISHED}
        others = sorted(names - _LEFT_BY_FILE_BROWSERS - {LOCK})
        if others and marker not in others:
            raise InputError(
                f"{folder} holds other files, such as {others[0]}. Give a new or empty folder."
            )
        with FileLock(folder / LOCK, blocking=False):
            yield
    except Timeout:
        raise InputError(f"Another sweep is running in {folder}.") from None
    except OSError as error:
        raise Stopped(
            f"Cannot write in {folder}: {error.strerror or error}. "
            "Finished runs are kept, and the same command resumes."
        ) from error


def remove_drafts(*folders: Path) -> None:
    """Clear away what a killed process was writing."""
    for folder in folders:
        for draft in folder.glob(f".*{UNFINISHED}"):
            draft.unlink()
