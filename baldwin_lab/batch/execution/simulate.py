"""Running a chunk. This is the one place that calls `mesa.batch_run`."""

import gc
import time
from typing import Any

import mesa
from pandas import DataFrame

from baldwin_lab.batch.analysis.tables import tidy, tidy_agents
from baldwin_lab.batch.execution.chunks import Chunk
from baldwin_lab.batch.execution.progress import tell
from baldwin_lab.errors import InputError
from baldwin_lab.model.model import BaldwinModel
from baldwin_lab.model.seeds import run_seed

SECONDS_BETWEEN_NEWS = 1.0


class _ReportingModel(BaldwinModel):
    """Tells how far a long run has come."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._told = time.monotonic()

    def step(self) -> None:
        super().step()
        if time.monotonic() - self._told >= SECONDS_BETWEEN_NEWS:
            self._told = time.monotonic()
            tell(f"generation {self.generation:,} of {self.parameters.generations:,}")


def simulate(chunk: Chunk) -> dict[str, DataFrame]:
    """The table of `runs`, and that of `agents` if the chunk asks for it."""
    p = chunk.parameters
    names = [*p.columns, *(["AgentID", *p.agent_columns] if chunk.agents else [])]
    rows = [row for run in chunk.runs for row in _run(chunk, run)]
    table = DataFrame(rows, columns=["run", "seed", *names]).rename(columns={"AgentID": "agent"})
    runs = table[["run", "seed", *p.columns]]
    if not chunk.agents:
        return {"runs": tidy(runs)}
    lives = table[["run", "seed", "generation", "agent", *p.agent_columns]]
    return {
        "agents": tidy_agents(lives.dropna(subset="agent"), p),  # all may have been removed
        "runs": tidy(runs.drop_duplicates(["run", "generation"], ignore_index=True)),
    }


def _run(chunk: Chunk, run: int) -> list[dict[str, Any]]:
    seed = run_seed(chunk.seed, run)
    try:
        rows = mesa.batch_run(
            _ReportingModel,
            {"parameters": [chunk.parameters], "collect_agents": [chunk.agents]},
            rng=[seed],
            data_collection_period=1,
            max_steps=chunk.parameters.generations,
            display_progress=False,
        )
    except Exception as error:
        where = ", ".join(filter(None, [chunk.name, f"run {run}", f"seed {seed}"]))
        if isinstance(error, InputError):
            error.args = (f"{error} (in {where})",)
        else:
            error.add_note(f"In {where}.")
        raise
    # A model and its agents refer to each other, so only the garbage collector frees them.
    # The model itself searches the oldest objects too, before it makes a large population.
    gc.collect(1)
    for row in rows:
        row.update(run=run, seed=seed)
    return rows
