"""Running a sweep: every setting of a design, many times, into a folder."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from baldwin_lab.batch.design import Design, check
from baldwin_lab.batch.design.reading import read_design
from baldwin_lab.batch.execution import dask
from baldwin_lab.batch.execution.progress import Progress, progress_bar
from baldwin_lab.batch.execution.workers import all_cores, local
from baldwin_lab.batch.storage import files, manifest, resuming
from baldwin_lab.batch.storage.store import Store, compute, missing_chunks
from baldwin_lab.errors import InputError, quote
from baldwin_lab.model.plugins import collect
from baldwin_lab.model.seeds import draw_seed

if TYPE_CHECKING:
    from baldwin_lab.batch.analysis.results import Results


def sweep(
    source: str | PathLike[str] | Mapping[str, Any],
    out: str | PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    classes: Iterable[type] = (),
    progress: bool = True,
) -> Results:
    """Run a sweep, or resume it, and return its tables.

    `source` is a sweep file, a manifest.json, or a dict shaped like a sweep file. Results are
    written to the folder `out`; without one, only the tables are kept. `jobs` is the number of
    processes, all cores by default, and `scheduler` the address of a Dask cluster to use
    instead. A dict may hold your own learners and landscapes; a file names those in `classes`.
    """
    own = collect(classes)
    design = check(source, own) if isinstance(source, Mapping) else read_design(Path(source), own)
    with progress_bar(design.total_runs, shown=progress) as bar:
        if out is not None:
            return run_sweep(design, Path(out), jobs, scheduler, bar)
        with tempfile.TemporaryDirectory() as scratch:
            results = run_sweep(design, Path(scratch), jobs, scheduler, bar)
            _ = results.runs, results.agents  # read before the folder goes
            return results


def run_sweep(
    design: Design,
    folder: Path,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = lambda done: None,
) -> Results:
    """Compute the runs that `folder` lacks, and write the results."""
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise InputError(f"jobs must be a whole number from 1, not {quote(jobs)}.")
    if jobs is not None and scheduler is not None:
        raise InputError("Give jobs or a scheduler, not both: a cluster has its own workers.")
    with files.claim(folder, manifest.NAME):
        earlier, record, stores = _open(folder, design)
        drawn = earlier.sweep.get("plot", ["mean_fitness", "diversity"]) if earlier else []
        chunks = missing_chunks(stores, record.seed)
        done = design.total_runs - sum(len(chunk.runs) for chunk in chunks)
        progress(done)
        jobs = max(1, min(jobs or all_cores(), len(chunks)))
        with local(jobs) if scheduler is None else dask.connect(scheduler) as workers:
            if earlier is not None:
                if chunks and record.software[0] not in earlier.software:
                    resuming.check_replays(folder, stores[0], record.seed, workers)
                    earlier.software += record.software
                    files.write(folder / manifest.NAME, earlier.text())
                record.software = earlier.software
            for chunk, contents in workers.each(compute, chunks):
                for store in stores:
                    store.save(chunk, contents[store.kind])
                done += len(chunk.runs)
                progress(done)
                _publisher()
            return _publisher()(folder, design, record, stores, workers, drawn)


def _publisher() -> Callable[..., Results]:
    """Loaded after the first chunk. It needs pandas and SciPy, and idle workers would be
    waiting for them at the start or at the end."""
    from baldwin_lab.batch.analysis.results import publish

    return publish


def _open(
    folder: Path, design: Design
) -> tuple[manifest.Manifest | None, manifest.Manifest, list[Store]]:
    """The manifest of the runs that are already there, if any; the new manifest; the stores."""
    path = folder / manifest.NAME
    earlier = manifest.read(path) if path.exists() else None
    seed = draw_seed() if design.seed is None else design.seed
    if earlier is not None:
        resuming.check_same_sweep(folder, earlier, design)
        seed = earlier.seed
    record = manifest.record(design, seed)
    stores = [Store(folder, kind, design) for kind in ("runs", "agents")[: 1 + design.agents]]
    if earlier is None or not any(any(map(store.holds, design.settings)) for store in stores):
        files.write(path, record.text())
        earlier = None
    else:
        for store in stores:
            resuming.check_can_add(folder, earlier, store)
        if earlier.own_code != record.own_code:
            earlier.own_code = record.own_code
            files.write(path, earlier.text())
    files.remove_drafts(folder, folder / "chunks", folder / "figures")
    return earlier, record, stores
