"""A sweep that runs in a worker process, so that the server stays free."""

import tempfile
from functools import partial
from pathlib import Path

from baldwin_lab.batch.design import Design
from baldwin_lab.batch.execution.pickling import call, pack
from baldwin_lab.batch.execution.processes import Pool
from baldwin_lab.batch.execution.progress import tell


class Job:
    def __init__(self, design: Design) -> None:
        self.design, self.done = design, 0
        self._scratch = tempfile.TemporaryDirectory(prefix="baldwin-lab-")
        self.folder = Path(self._scratch.name)
        task = pack(partial(_run, design, self.folder))
        self._pool = Pool(1, partial(setattr, self, "done"))
        self.future = self._pool.submit(call, task)

    def close(self) -> None:
        self._pool.shutdown()
        self._scratch.cleanup()


def _run(design: Design, folder: Path) -> None:
    from baldwin_lab.batch.sweep import run_sweep

    run_sweep(design, folder, jobs=1, progress=tell)
