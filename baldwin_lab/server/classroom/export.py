"""The board as two tables for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from baldwin_lab.server.classroom.board import Board


def answers_csv(board: Board) -> str:
    """A row for each student and step."""
    rows = [
        (
            *(step["lesson"], step["title"], step["question"], entry["number"]),
            step["choices"][entry["prediction"]],
            entry["reason"],
            "" if entry["outcome"] is None else step["choices"][entry["outcome"]],
            step["measure"],
            entry["value"],
        )
        for step in board.steps(board.identity)
        for entry in board.entries(board.identity, step["key"])
    ]
    header = "lesson step question student prediction reason outcome measure value"
    return _csv(header.split(), rows)


def curves_csv(board: Board) -> str:
    """A row for each point of each student's curves."""
    rows = (
        (step["lesson"], step["title"], entry["number"], name, step["column"], *point)
        for step in board.steps(board.identity)
        for entry in board.entries(board.identity, step["key"])
        for name, curve in zip(step["populations"], entry["curves"], strict=False)
        for point in zip(step["generations"], curve, strict=False)
    )
    header = "lesson step student population statistic generation value"
    return _csv(header.split(), rows)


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
