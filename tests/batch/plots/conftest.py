import pyarrow as pa
import pytest

from baldwin_lab.batch.analysis.summary import summarise
from baldwin_lab.batch.design import check
from baldwin_lab.batch.plots import choice, figures

SMALL = {"population_size": 20, "genome_length": 6, "generations": 4}


@pytest.fixture
def drawn(quick):
    def draw(kind, vary, sample=None, of="mean_fitness", keys=(), **settings):
        contents = {
            "runs": 3,
            "seed": 1,
            "set": {n: v for n, v in (SMALL | settings).items() if n not in vary},
            "vary": vary,
            "sample": sample,
        } | dict(keys)
        design, results = check(contents), quick(contents)
        summaries = [
            summarise(
                [pa.Table.from_pandas(runs)],
                design.parameters[number],
                choice.followed(design),
                reach=design.reach,
            )
            for number, runs in results.runs.groupby("setting")
        ]
        plot = choice.Plot(kind, {"rules": "strategy", "rivals": "learner"}.get(kind, of))
        panels = figures.panels_of(design, summaries, plot)
        results.shown = panels.table()
        results.panels = panels
        return panels.figure, results

    return draw
