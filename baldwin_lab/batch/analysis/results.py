"""The results of a sweep, as Python sees them."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from baldwin_lab.batch.analysis.description import Description
from baldwin_lab.batch.storage import integrity, manifest
from baldwin_lab.errors import InputError


@dataclass
class Results:
    """A finished sweep, as `sweep` returns it. docs/sweeps.md describes the tables' columns.

    The large tables, `runs` and `agents`, are read on first use.

    Args:
        folder: Where the results were written.
        seed: The seed that fixes every run.
        measure: What the figures and the report compare: "mean", "final" or "last".
        summary: A row for each setting and statistic, with means and 95% intervals over runs.
        differences: The same for each setting minus its baseline, run by run.
        outcomes: A row for each setting and run, with its measures and waiting times.
        sensitivity: Sobol' indices, or None unless the sample's method is "sobol".
        notes: The warnings at the top of the report.
        record: The contents of manifest.json.
        descriptions: The alt text and the table of values of each figure that was drawn, by name.
    """

    folder: Path
    seed: int
    measure: str
    summary: pd.DataFrame
    differences: pd.DataFrame
    outcomes: pd.DataFrame
    sensitivity: pd.DataFrame | None
    notes: list[str]
    record: manifest.Manifest = field(repr=False)
    descriptions: dict[str, Description] = field(default_factory=dict, repr=False)

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run and generation."""
        return self._read("runs")

    @cached_property
    def agents(self) -> pd.DataFrame | None:
        """A row for each life, if the sweep asked for them."""
        return self._read("agents") if self.record.agents else None

    def _read(self, kind: str) -> pd.DataFrame:
        """The runs that the other tables sum up, even if the folder has gained more since."""
        now = manifest.read(self.folder / manifest.NAME)
        if not now.continues(self.record):
            raise InputError(f"{self.folder} now holds another sweep than these results.")
        return _read_table(self.folder / f"{kind}.parquet", now, self.record.runs)


def read_runs(folder: Path) -> pd.DataFrame:
    """The runs of a finished sweep, or an error that names the missing or changed file."""
    record = manifest.read(folder / manifest.NAME)
    return _read_table(folder / "runs.parquet", record, record.runs)


def _read_table(path: Path, record: manifest.Manifest, runs: int) -> pd.DataFrame:
    if not path.exists():
        raise InputError(f"{path} is missing. Run its sweep again, which computes it anew.")
    integrity.verify(path, record)
    with integrity.reading(path) as file:
        table = pd.read_parquet(file, filters=[("run", "<", runs)])
    table.columns = pd.Index(record.column_names(list(table.columns)))
    return table
