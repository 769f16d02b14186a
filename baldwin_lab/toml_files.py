"""Reading the TOML files that people type."""

import re
import tomllib
from pathlib import Path
from typing import Any

from baldwin_lab.errors import InputError, quote

MAX_BYTES = 1_000_000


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
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # Quoting the line shows what an editor hides, such as a pasted no-break space.
        place = re.search(r"at line (\d+)", str(error))
        line = f": {quote(text.split('\n')[int(place[1]) - 1])}" if place else "."
        raise InputError(f"{path} is not valid TOML: {error}{line}") from None
