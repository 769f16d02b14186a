"""A class's steps, each with its entries, as two tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from baldwin_lab.server.lessons.game import MISS


def answers_csv(steps: list[dict[str, Any]]) -> str:
    """A row for each student and step."""
    rows = [
        (
            *(step["lesson"], step["title"], step["question"], entry["number"]),
            step["choices"][entry["prediction"]],
            entry["reason"],
            "" if entry["outcome"] is None else step["choices"][entry["outcome"]],
            *(step["measure"], _value(step, entry), step["meaning"], *_dealt(step, entry)),
        )
        for step in steps
        for entry in step["entries"]
    ]
    header = "lesson step question student prediction reason outcome measure value meaning"
    return _csv([*header.split(), "dealt_parameter", "dealt_value"], rows)


def curves_csv(steps: list[dict[str, Any]]) -> str:
    """A row for each point of each student's curves."""
    rows = (
        (step["lesson"], step["title"], entry["number"], name, step["column"], *point)
        for step in steps
        for entry in step["entries"]
        for name, curve in zip(step["populations"], entry["curves"], strict=False)
        for point in zip(step["generations"], curve, strict=False)
    )
    header = "lesson step student population statistic generation value"
    return _csv(header.split(), rows)


def _value(step: dict[str, Any], entry: dict[str, Any]) -> Any:
    """A guessing game that was lost has no waiting time, and a number would spoil any mean."""
    is_game = step["measure"] == "wait" and not step["populations"] and not step.get("deal")
    return None if is_game and entry["value"] == MISS else entry["value"]


def _dealt(step: dict[str, Any], entry: dict[str, Any]) -> tuple[Any, Any]:
    if entry["dealt"] is None:
        return None, None
    ((name, values),) = step["deal"].items()
    return name, values[entry["dealt"]]


def _csv(header: list[str], rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # without it Excel misreads accents
    # Quotes keep a text in one cell where the separator is a semicolon, too.
    writer = csv.writer(text, quoting=csv.QUOTE_STRINGS)
    writer.writerow(header)
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    """A leading apostrophe stops a spreadsheet from running a text as a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
