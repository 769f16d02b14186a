"""Checking that a seed gives the same run again."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from baldwin_lab.batch.execution.chunks import Chunk
from baldwin_lab.batch.execution.simulate import simulate
from baldwin_lab.errors import OwnCodeError

MAX_SETTINGS_CHECKED = 8  # for each combination of the user's classes


def chunks_to_check(chunks: list[Chunk]) -> list[Chunk]:
    """The first chunk of some settings that run code of the user's, spread over the sweep."""
    by_code: dict[tuple[object, ...], dict[int, Chunk]] = {}
    for chunk in chunks:
        if code := tuple(chunk.parameters.own_code):
            by_code.setdefault(code, {}).setdefault(chunk.setting, chunk)
    chosen = []
    for by_setting in by_code.values():
        firsts = list(by_setting.values())
        places = np.linspace(0, len(firsts) - 1, min(len(firsts), MAX_SETTINGS_CHECKED))
        chosen += [firsts[round(place)] for place in places]
    return chosen


def check_replays(chunk: Chunk, runs: pa.Table) -> None:
    """Repeat the first run of a chunk that has just given `runs`."""
    again = simulate(replace(chunk, runs=chunk.runs[:1], agents=False))["runs"]
    if not agree(first_run(runs), again):
        names = ", ".join(item.__name__ for item in chunk.parameters.own_code)
        setting = f" (in {chunk.name})" if chunk.name else ""
        raise OwnCodeError(
            f"Seed {again['seed'][0].as_py()} gave two different runs with {names}{setting}, so "
            "this sweep could not be repeated. Draw random numbers only from self.rng or "
            "self.random, and keep nothing from one run to the next on a class or in a global."
        )


def first_run(runs: pa.Table) -> pa.Table:
    numbers = runs["run"].to_numpy()
    return runs.filter(numbers == numbers[0])


def agree(earlier: pa.Table, later: pa.Table) -> bool:
    """Whether two tables hold one run. The earlier may lack some columns, or have them empty."""
    names = [name for name in earlier.column_names if earlier[name].null_count < len(earlier)]
    old, new = (
        table.to_pandas().reindex(columns=names).to_numpy(float) for table in (earlier, later)
    )
    return old.shape == new.shape and np.allclose(old, new, rtol=1e-9, atol=0, equal_nan=True)
