"""Whether the runs that a folder holds belong to the sweep that is asked for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from baldwin_lab.batch.design import Design
from baldwin_lab.batch.execution.chunks import Chunk
from baldwin_lab.batch.execution.simulate import simulate
from baldwin_lab.batch.execution.workers import Workers
from baldwin_lab.batch.storage.manifest import Manifest
from baldwin_lab.batch.storage.store import Store
from baldwin_lab.errors import InputError
from baldwin_lab.model.parameters.schema import plain

if TYPE_CHECKING:
    from pandas import DataFrame


def check_same_sweep(folder: Path, earlier: Manifest, design: Design) -> None:
    difference = earlier.differs_from(design)
    if design.seed not in (None, earlier.seed):
        difference = f"its seed is {earlier.seed}, not {design.seed}"
    if difference:
        raise InputError(f"{folder} holds a different sweep: {difference}. Give another folder.")


def check_can_add(folder: Path, earlier: Manifest, store: Store) -> None:
    """Refuse to drop finished runs, or to join them with those of other classes."""
    if store.merged_runs > store.design.runs:
        raise InputError(
            f"{folder} holds {store.merged_runs:,} runs of each setting, and results are never "
            f"cut down. Ask for that many or more, or give another folder."
        )
    # A class that failed before any run of it was stored may be mended.
    stored = [setting.parameters for setting in store.design.settings if store.holds(setting)]
    used = {plain(value) for p in stored for value in (p.learner, p.landscape)}
    if changed := sorted(used.intersection(earlier.changed_classes(store.design))):
        raise InputError(
            f"The code of {', '.join(changed)} has changed since the runs in {folder} were made. "
            "Restore it, or give another folder."
        )


def check_replays(folder: Path, store: Store, seed: int, workers: Workers) -> None:
    """After an upgrade, go on only if a stored run of each setting comes out as it did."""
    stored = {}
    for setting in store.design.settings:
        if (piece := next(store.pieces(setting), None)) is not None:
            table = piece.slice(0, setting.parameters.generations + 1).to_pandas()
            run = int(table["run"][0])
            stored[setting.number] = (
                Chunk(setting.number, setting.parameters, seed, range(run, run + 1)),
                table,
            )
    for chunk, tables in workers.each(simulate, [chunk for chunk, _ in stored.values()]):
        if not _agree(stored[chunk.setting][1], tables["runs"]):
            raise InputError(
                f"The runs in {folder} were made by other software, and a seed now gives another "
                "run. Install the versions that its manifest.json lists, or give another folder."
            )


def _agree(first: DataFrame, second: DataFrame) -> bool:
    """On the columns that both have."""
    names = first.columns.intersection(second.columns)
    old, new = (table[names].to_numpy(float, na_value=np.nan) for table in (first, second))
    return np.allclose(old, new, rtol=1e-9, atol=0, equal_nan=True)
