"""A command for the user to copy, in quotes that their shell reads."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import PurePath


def command_line(words: Sequence[str | PurePath]) -> str:
    """cmd.exe knows only double quotes, which PowerShell and the Unix shells know as well."""
    texts = [word.as_posix() if isinstance(word, PurePath) else word for word in words]
    return " ".join(map(_quoted, texts))


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./:=+-]+", word):  # not a comma, which makes a list in PowerShell
        return word
    if not re.search(r'["$`\\!%]', word):
        return f'"{word}"'
    # No quotes suit every shell. This is a file's name, so the command is for this computer.
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)
