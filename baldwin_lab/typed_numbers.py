"""Reading the numbers that people type."""

import re
from decimal import Decimal

from baldwin_lab.errors import InputError, quote

_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)


class AmbiguousNumber(InputError):
    """A point or a comma that means decimals in some countries, and thousands in others."""


def read_number(text: str, whole: bool) -> int | float:
    """Read text such as 10, 0.5 or 1e3. Raises ValueError if it is no such number."""
    text = text.strip()
    if _GROUPED.fullmatch(text) and (whole or "," in text):
        large, small = re.sub("[.,]", "", text), float(text.replace(",", "."))
        raise AmbiguousNumber(f"{quote(text)} could mean {large} or {small:g}. Write one of those.")
    if len(text) > 100 or not _NUMBER.fullmatch(text):
        raise InputError(f"{quote(text)} is not a number.")
    number = Decimal(text)
    if whole and number != number.to_integral_value():
        raise InputError(f"{quote(text)} is not a whole number.")
    return int(number) if whole else float(number)
