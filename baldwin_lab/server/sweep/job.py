"""A sweep that runs in a worker process, so that the server stays free."""

import secrets
import tempfile
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from baldwin_lab.batch.analysis.description import Description
from baldwin_lab.batch.analysis.replays import replays
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.execution.pickling import pickle_task, run_task
from baldwin_lab.batch.execution.processes import Pool
from baldwin_lab.batch.execution.progress import send_progress


class Replays(TypedDict):
    name: str  # of a setting
    runs: dict[str, dict[str, Any]]  # its typical, best and worst


class Job:
    """Once `future` is done, it holds what the page shows of the result, or the error."""

    def __init__(self, design: Design) -> None:
        self.id, self.design, self.done = secrets.token_urlsafe(12), design, 0
        self._scratch = tempfile.TemporaryDirectory(prefix="baldwin-lab-")
        self.folder = Path(self._scratch.name)
        task = pickle_task(partial(_run, design, self.folder))
        self._pool = Pool(1, self._note_progress)
        self.future = self._pool.submit(run_task, task)
        self.future.add_done_callback(lambda _: self._pool.kill())

    def _note_progress(self, news: int | str) -> None:
        if isinstance(news, int):
            self.done = news

    @property
    def succeeded(self) -> bool:
        return self.future.done() and not self.future.cancelled() and not self.future.exception()

    def figure(self, extension: str) -> Path:
        """The file of the sweep's main figure."""
        from baldwin_lab.batch.plots.choice import plots  # a classroom needs no Matplotlib

        return self.folder / plots(self.design)[0].file(extension)

    def discard(self) -> None:
        self._pool.shutdown()
        self._scratch.cleanup()


def _run(design: Design, folder: Path) -> tuple[list[str], Description, list[Replays]]:
    from baldwin_lab.batch.sweep import run_sweep  # the server itself needs none of this

    results = run_sweep(design, folder, jobs=1, progress=send_progress)
    by_setting = zip(design.settings, results.outcomes.groupby("setting"), strict=True)
    fitness = f"mean_fitness_{results.measure}"
    links = [
        Replays(name=design.name(each), runs=replays(each, runs["seed"], runs[fitness]))
        for each, (_, runs) in by_setting
    ]
    main_figure, *_ = results.descriptions.values()
    return results.notes, main_figure, links
