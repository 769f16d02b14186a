"""A small table of what a figure shows, for those who cannot see it."""

import math
from typing import Any, NamedTuple

import numpy as np

from baldwin_lab.batch.analysis.description import ValueTable
from baldwin_lab.batch.analysis.intervals import Array, Estimate, known, percentage

MOST_ROWS, MOST_COLUMNS = 100, 12
GENERATIONS = 10  # nine steps, which seldom keep time with the changes of the world
_QUANTILES = {"Lowest": 0, "Lower quartile": 0.25, "Median": 0.5, "Upper quartile": 0.75}
_QUANTILES |= {"Highest": 1}
_ABOUT_CURVES = (
    "The numbered columns are generations. The last three columns are over all generations, "
    "and the last is the greatest width of the 95% interval."
)


class _Curve(NamedTuple):
    generations: Array
    mean: Array
    widths: Array  # of the intervals


class Values:
    """Collects either curves or cells while a figure is drawn, and rounds those that it shows."""

    def __init__(self) -> None:
        self._curves: dict[str, _Curve] = {}
        self._cells: dict[str, dict[str, tuple[Any, ...]]] = {}
        self._caption = ""

    def curve(self, row: str, generations: Array, mean: Array, low: Array, high: Array) -> None:
        self._curves[row] = _Curve(generations, mean, high - low)
        self._caption = _ABOUT_CURVES

    def mean(self, row: str, column: str, mean: Estimate, *remarks: str) -> None:
        self._cells.setdefault(row, {})[column] = (mean, *remarks)
        self._caption = "In brackets are 95% intervals."

    def dots(self, row: str, values: Array, collapsed: Array | None) -> None:
        runs = known(values)
        found = np.quantile(runs, list(_QUANTILES.values())) if len(runs) else runs
        cells: dict[str, Any] = dict(zip(_QUANTILES, _rounded(found), strict=False))
        if collapsed is not None:
            cells["Collapsed"] = percentage(collapsed.mean())
        self._cells[row] = {column: (cell,) for column, cell in cells.items()}
        self._caption = "How the runs are spread."

    def table(self) -> ValueTable:
        names = list(self._curves or self._cells)
        shown = names[:MOST_ROWS]
        headings, cells, cuts = self._of_curves(shown) if self._curves else self._of_cells(shown)
        if names[MOST_ROWS:]:
            cuts.append(f"These are the first {MOST_ROWS} of {len(names):,} rows.")
        return ValueTable(
            caption=" ".join([self._caption, *cuts]),
            headings=["Series", *headings],
            rows=[[name or "all runs", *row] for name, row in zip(shown, cells, strict=True)],
        )

    def _of_curves(self, names: list[str]) -> tuple[list[str], list[list[str]], list[str]]:
        curves = [self._curves[name] for name in names]
        longest = max((curve.generations for curve in curves), key=lambda each: each[-1])
        wanted = np.linspace(0, longest[-1], GENERATIONS).round()
        generations = np.unique(longest[np.searchsorted(longest, wanted)])
        rows = []
        for curve in curves:
            along = np.interp(generations, curve.generations, curve.mean, right=np.nan)
            extremes = [np.fmin.reduce(curve.mean), np.fmax.reduce(curve.mean)]
            widest = np.fmax.reduce(curve.widths, keepdims=True)
            rows.append([*_rounded(np.append(along, extremes)), *_rounded(widest, digits=2)])
        return [*map(str, generations), "Lowest", "Highest", "Widest interval"], rows, []

    def _of_cells(self, names: list[str]) -> tuple[list[str], list[list[str]], list[str]]:
        columns = list(dict.fromkeys(column for name in names for column in self._cells[name]))
        cuts = []
        if columns[MOST_COLUMNS:]:
            cuts.append(f"These are {MOST_COLUMNS} of {len(columns):,} columns, evenly spaced.")
            places = np.linspace(0, len(columns) - 1, MOST_COLUMNS, dtype=int)
            columns = [columns[place] for place in places]
        rows = [
            [", ".join(map(str, self._cells[name].get(column, ()))) for column in columns]
            for name in names
        ]
        return columns, rows, cuts


def _rounded(values: Array, digits: int = 3) -> list[str]:
    """With more digits if the values are close together. One that is missing is left empty."""
    present = values[np.isfinite(values)]
    if len(present) and (spread := np.ptp(present)):
        needed = 1 + math.ceil(math.log10(np.abs(present).max() / spread))
        digits = min(6, max(digits, needed))
    # The second format writes 1230, where the first gives 1.23e+03.
    return ["" if np.isnan(value) else f"{float(f'{value:.{digits}g}'):zg}" for value in values]
