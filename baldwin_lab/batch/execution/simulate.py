"""Running a chunk. This is the one place that calls `mesa.batch_run`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from baldwin_lab.batch.execution.chunks import Chunk
from baldwin_lab.model.columns import AGENT_COLUMNS
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.seeds import run_seed

if TYPE_CHECKING:
    from pandas import DataFrame


def simulate(chunk: Chunk) -> dict[str, DataFrame]:
    """The table of `runs`, and that of `agents` if the chunk asks for it."""
    # Imported late: a process that only hands out chunks need not wait for these.
    import mesa
    from pandas import DataFrame

    from baldwin_lab.batch.analysis.tables import TYPES, tidy
    from baldwin_lab.model.model import BaldwinModel

    p = chunk.parameters
    # batch_run copies its parameters into every row, so it gets only those that it needs.
    settings = {name: [value] for name, value in p if value != DECLARATIONS[name].default}
    rows = mesa.batch_run(
        BaldwinModel,
        settings | {"collect_agents": [chunk.agents]},
        rng=[run_seed(chunk.seed, run) for run in chunk.runs],
        number_processes=1,
        data_collection_period=1,
        max_steps=p.generations,
        display_progress=False,
    )
    names = {"iteration": "run", "rng": "seed"} | {name: name for name in list(TYPES)[2:]}
    if chunk.agents:
        names |= {"AgentID": "agent"} | {name: name for name in AGENT_COLUMNS}
    table = DataFrame(rows, columns=list(names)).rename(columns=names)
    table["run"] += chunk.runs.start
    if not chunk.agents:
        return {"runs": tidy(table)}
    return {
        "agents": table[["run", "seed", "generation", "agent", *AGENT_COLUMNS]],
        "runs": tidy(table.drop_duplicates(["run", "generation"], ignore_index=True)),
    }
