"""Running a chunk. This is the one place that calls `mesa.batch_run`."""

from __future__ import annotations

import gc
from typing import TYPE_CHECKING

from baldwin_lab.batch.execution.chunks import Chunk
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.seeds import run_seed

if TYPE_CHECKING:
    from pandas import DataFrame

LARGE_POPULATION = 20_000


def simulate(chunk: Chunk) -> dict[str, DataFrame]:
    """The table of `runs`, and that of `agents` if the chunk asks for it."""
    # Imported late: a process that only hands out chunks need not wait for these.
    import mesa
    from pandas import DataFrame

    from baldwin_lab.batch.analysis.tables import tidy
    from baldwin_lab.model.model import BaldwinModel

    p = chunk.parameters
    # batch_run copies its parameters into every row, so it gets only those that it needs.
    settings = {name: [value] for name, value in p if value != DECLARATIONS[name].default}
    settings["collect_agents"] = [chunk.agents]
    rows = mesa.batch_run(
        BaldwinModel,
        settings,
        rng=[run_seed(chunk.seed, run) for run in chunk.runs],
        data_collection_period=1,
        max_steps=p.generations,
        display_progress=False,
    )
    # A model and its agents refer to each other, so only the garbage collector frees them.
    gc.collect(2 if p.population_size >= LARGE_POPULATION else 1)
    table = DataFrame(rows).drop(columns=["RunId", "Step", *settings])
    table = table.rename(columns={"iteration": "run", "rng": "seed", "AgentID": "agent"})
    table["run"] += chunk.runs.start
    if not chunk.agents:
        return {"runs": tidy(table)}
    lives = list(table.columns[table.columns.get_loc("agent") :])
    runs = table.drop(columns=lives).drop_duplicates(["run", "generation"], ignore_index=True)
    return {"agents": table[["run", "seed", "generation", *lives]], "runs": tidy(runs)}
