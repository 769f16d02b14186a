"""The results of a sweep: making them from its runs, and reading them back."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from baldwin_lab.batch.analysis.report import sweep_report
from baldwin_lab.batch.analysis.summary import Summary, differences_table, summarise, summary_table
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.execution.workers import Workers
from baldwin_lab.batch.plots import choice
from baldwin_lab.batch.storage import files, manifest
from baldwin_lab.batch.storage.store import Store


@dataclass
class Results:
    """A finished sweep. docs/sweeps.md describes the tables. The large ones load on first use."""

    folder: Path
    seed: int
    summary: pd.DataFrame
    differences: pd.DataFrame

    @cached_property
    def runs(self) -> pd.DataFrame:
        """A row for each run and generation."""
        return pd.read_parquet(self.folder / "runs.parquet")

    @cached_property
    def agents(self) -> pd.DataFrame | None:
        """A row for each life, if the sweep asked for them."""
        path = self.folder / "agents.parquet"
        return pd.read_parquet(path) if path.exists() else None


def publish(
    folder: Path,
    design: Design,
    record: manifest.Manifest,
    stores: list[Store],
    workers: Workers,
    plotted: list[str],
) -> Results:
    """Write every result. None replaces an earlier one until all are written."""
    (folder / "figures").mkdir(exist_ok=True)
    with ExitStack() as drafts:
        merged = [drafts.enter_context(files.replacing(store.merged)) for store in stores]
        summaries = _merge(stores[0], merged[0])
        for store, file in zip(stores[1:], merged[1:], strict=True):
            for _ in store.merge(file):
                pass  # nothing is summed up from the agents
        tables = {
            "summary": summary_table(design, summaries),
            "differences": differences_table(design, summaries),
        }
        drawn = dict(workers.each(partial(_draw, design, summaries), choice.plots(design)))
        figures = {plot: drawn[plot] for plot in choice.plots(design)}
        split = sum(summary.is_split for summary in summaries)

        contents = {plot.file: png for plot, png in figures.items()}
        contents["report.html"] = sweep_report(design, record, tables, figures, split).encode()
        for name, table in tables.items():
            contents[f"{name}.csv"] = table.to_csv(index=False, lineterminator="\n").encode()
        for name, data in contents.items():
            file = drafts.enter_context(files.replacing(folder / name))
            file.write(data)
            file.flush()
        files.write(folder / manifest.NAME, record.text())  # not complete while files are swapped

    for statistic in set(plotted) - set(design.plot):
        for kind in ("curves", "response", "heatmap"):
            (folder / choice.Plot(kind, statistic).file).unlink(missing_ok=True)
    files.write(folder / manifest.NAME, record.model_copy(update={"complete": True}).text())
    for store in stores:
        store.remove_merged_chunks()
    return Results(folder, record.seed, tables["summary"], tables["differences"])


def _merge(runs: Store, file: BinaryIO) -> list[Summary]:
    """Write runs.parquet, and sum up each setting on the way."""
    followed = choice.followed(runs.design)
    with closing(runs.merge(file)) as blocks:
        return [
            summarise((block.to_pandas() for _, block in group), setting.parameters, followed)
            for setting, group in groupby(blocks, key=lambda pair: pair[0])
        ]


def _draw(design: Design, summaries: list[Summary], plot: choice.Plot) -> bytes:
    from baldwin_lab.batch.plots.figures import draw  # so that only those who draw load Matplotlib

    return draw(design, summaries, plot)
