"""The numbers that a lesson reads off a run, such as `mean A.diversity - mean B.diversity`."""

import re
from dataclasses import dataclass

import pandas as pd

from baldwin_lab.errors import InputError, quote, suggest
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.server.watch.scenario import LETTERS

TERM = re.compile(
    r"(?P<summary>first|last|mean|min|max) (?:(?P<letter>[ABC])\.)?(?P<column>\w+)"
    r"(?: from (?P<start>\d+))?(?: to (?P<end>\d+))?"
)


@dataclass(frozen=True)
class Term:
    summary: str
    population: int
    column: str
    start: int
    end: int | None

    def value(self, tables: list[pd.DataFrame]) -> float:
        series = tables[self.population][self.column].astype(float).loc[self.start : self.end]
        if self.summary in ("first", "last"):
            return float(series.iloc[0 if self.summary == "first" else -1])
        return float(series.agg(self.summary))


def terms(measure: str) -> list[Term]:
    """One term, or two, of which the second is taken from the first."""
    found = []
    for text in measure.split("-", maxsplit=1):
        match = TERM.fullmatch(" ".join(text.split()))
        if match is None:
            raise InputError(
                f"cannot read {quote(text.strip())}. Write first, last, mean, min or max and "
                "a statistic, as in 'mean B.diversity from 10 to 20'."
            )
        column = match["column"]
        if column not in COLUMNS:
            raise InputError(f"there is no statistic {quote(column)}. {suggest(column, COLUMNS)}")
        population = LETTERS.index(match["letter"] or "A")
        end = int(match["end"]) if match["end"] else None
        found.append(Term(match["summary"], population, column, int(match["start"] or 0), end))
    return found


def read_off(measures: dict[str, str], tables: list[pd.DataFrame]) -> dict[str, float]:
    values = {name: [t.value(tables) for t in terms(text)] for name, text in measures.items()}
    return {name: first - sum(rest) for name, (first, *rest) in values.items()}
