"""`baldwin-lab run`: one setting, run many times, to a CSV file and a summary."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pandas import DataFrame

from baldwin_lab.batch.analysis.intervals import estimate
from baldwin_lab.batch.analysis.summary import Summary, summarise
from baldwin_lab.batch.analysis.tables import to_csv
from baldwin_lab.batch.execution.chunks import Chunk, split
from baldwin_lab.batch.execution.progress import Progress
from baldwin_lab.batch.execution.simulate import simulate
from baldwin_lab.batch.execution.workers import local
from baldwin_lab.batch.storage import files
from baldwin_lab.model.parameters.schema import Parameters


def replicate(
    p: Parameters, runs: int, seed: int, jobs: int, out: Path | None, progress: Progress
) -> Summary:
    chunks = list(split(0, p, seed, range(runs), agents=False))
    with files.output(out) as write, local(min(jobs, len(chunks))) as workers:

        def in_order() -> Iterator[DataFrame]:
            early, done = {}, 0
            progress(done)
            for chunk, result in workers.each(partial(_compute, out is not None), chunks):
                early[chunk.runs.start] = (chunk, *result)
                while done in early:
                    chunk, table, text = early.pop(done)
                    write(text)
                    done = chunk.runs.stop
                    progress(done)
                    yield table

        return summarise(in_order(), p)


def describe(summary: Summary) -> list[str]:
    """A summary as the lines of a small table."""
    rows = [("", "over all generations", "in the last generation")]
    rows += [
        (name, str(estimate(means)), str(estimate(summary.finals[name])))
        for name, means in summary.means.items()
    ]
    left, middle = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [f"{name:{left}}   {mean:{middle}}   {final}" for name, mean, final in rows]
    runs = len(summary.means["mean_fitness"])
    if runs > 1:
        lines += ["", "In brackets are 95% intervals over runs."]
        if summary.collapsed is not None and summary.collapsed.any():
            lines.append(f"{summary.collapsed.sum()} of {runs} runs end with fitness near 1.")
        if summary.is_split:
            lines.append("The outcomes are split, so the mean may describe no run.")
    return lines


def _compute(as_text: bool, chunk: Chunk) -> tuple[DataFrame, bytes]:
    table = simulate(chunk)["runs"]
    return table, to_csv(table, header=chunk.runs.start == 0).encode() if as_text else b""
