"""Reading the TOML files that people type."""

import re
import tomllib
from pathlib import Path
from typing import Any, Self

from baldwin_lab.errors import InputError, quote

MAX_BYTES = 1_000_000
_LIST_OF_NUMBERS = re.compile(r"^[ \t]*\w+ *= *\[([\d\s.,]*)\]", re.MULTILINE)
_THOUSANDS = re.compile(r"(?<![\d.])([1-9]\d{0,2}),(\d{3})(?![\d.])")


class _AsTyped(float):
    """Its text is kept, so that 1.000 for a whole number can be told from 1.0."""

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        vars(number)["text"] = str(text).replace("_", "")
        return number

    def __str__(self) -> str:
        return str(vars(self)["text"])


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """A small UTF-8 file, with or without the mark that Windows editors put first."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        if len(data) > limit:
            raise InputError(f"{path} is larger than {limit:,} bytes, the limit for this file.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from None


def read_toml(path: Path) -> dict[str, Any]:
    """The contents of a TOML file, or an InputError that names the file and the place."""
    text = read_text(path)
    try:
        contents = tomllib.loads(text, parse_float=_AsTyped)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {_explained(error, text)}") from None
    for numbers in _LIST_OF_NUMBERS.finditer(text):
        if ", " in numbers[1] and (grouped := _THOUSANDS.search(numbers[1])):
            raise InputError(
                f"{path}, line {text.count('\n', 0, numbers.start(1)) + 1}: {grouped[0]} could be "
                f"one number or two. Write {grouped[1]}{grouped[2]}, or {grouped[1]}, {grouped[2]}."
            )
    return contents


def _explained(error: Exception, text: str) -> str:
    """Quoting the line shows what an editor hides, such as a pasted no-break space."""
    place = re.search(r"at line (\d+)", str(error))
    if not place:
        return f"{error}."
    line = text.split("\n")[int(place[1]) - 1]
    advice = ""
    if str(error).startswith("Invalid value") or re.search(r"\d,\d", line):
        advice = ' Write words in straight quotes, as "mixed", and numbers as 0.5 or 1000.'
    return f"{error}: {quote(line)}.{advice}"
