"""Whether the runs that a folder holds belong to the sweep that is asked for."""

from dataclasses import replace
from pathlib import Path

from baldwin_lab.batch.design import Design
from baldwin_lab.batch.execution.replay import agree, first_run
from baldwin_lab.batch.execution.simulate import simulate
from baldwin_lab.batch.execution.workers import Workers
from baldwin_lab.batch.storage.manifest import Manifest
from baldwin_lab.batch.storage.store import Store
from baldwin_lab.errors import InputError

MAX_SETTINGS_REPLAYED = 200


def check_same_sweep(folder: Path, earlier: Manifest, design: Design) -> None:
    difference = earlier.differs_from(design)
    if design.seed not in (None, earlier.seed):
        difference = f"its seed is {earlier.seed}, not {design.seed}"
    if difference:
        raise InputError(f"{folder} holds a different sweep: {difference}. Give another folder.")


def check_can_add(folder: Path, earlier: Manifest, store: Store) -> None:
    """Refuse to drop finished runs, or to join them with those of other code."""
    if store.merged_runs > store.design.runs:
        raise InputError(
            f"{folder} holds {store.merged_runs:,} runs of each setting, and results are never "
            f"cut down. Ask for that many or more, or give another folder."
        )
    if changed := _in_stored_runs(store, earlier.changed_code(store.design)):
        raise _changed(folder, changed)


def check_replays(
    folder: Path, earlier: Manifest, record: Manifest, store: Store, adding: bool, workers: Workers
) -> None:
    """Where fingerprints leave it open whether the stored runs still hold, repeat some of them.

    That is so before runs are added after an upgrade. It is also so if only a dict, list or
    set of the user's differs, since it may be a cache that earlier runs have filled.
    """
    differing = [
        name for name, code in record.own_code.items() if earlier.own_code.get(name) != code
    ]
    if (doubted := _in_stored_runs(store, differing)) and not _replays(store, workers):
        raise _changed(folder, doubted)
    if adding and record.software[0] not in earlier.software and not _replays(store, workers):
        raise InputError(
            f"The runs in {folder} were made by other software, and a seed now gives another "
            "run. Install the versions that its manifest.json lists, or give another folder."
        )


def _replays(store: Store, workers: Workers) -> bool:
    settings = list(filter(store.holds, store.design.settings))
    stored, chunks = {}, []
    for setting in settings[:: 1 + len(settings) // (MAX_SETTINGS_REPLAYED + 1)]:
        if (piece := next(store.pieces(setting), None)) is not None:
            stored[setting.number] = first_run(piece)
            run = piece["run"][0].as_py()
            chunks.append(replace(store.chunk(setting, range(run, run + 1)), agents=False))
    # All are awaited, so that no task is left running in a worker.
    results = [
        agree(stored[c.setting], tables["runs"]) for c, tables in workers.each(simulate, chunks)
    ]
    return all(results)


def _in_stored_runs(store: Store, names: list[str]) -> list[str]:
    """A class that failed before any run of it was stored may be mended."""
    stored = (setting.parameters for setting in store.design.settings if store.holds(setting))
    return sorted({item.__name__ for p in stored for item in p.own_code}.intersection(names))


def _changed(folder: Path, names: list[str]) -> InputError:
    return InputError(
        f"The code of {', '.join(names)} has changed since the runs in {folder} were made. "
        "Restore it, or give another folder."
    )
