"""The text alternative of a figure, as the reports and the Sweep page show it."""

from typing import TypedDict


class ValueTable(TypedDict):
    caption: str
    headings: list[str]
    rows: list[list[str]]  # the first cell names its row


class Description(TypedDict):
    alt: str
    table: ValueTable
