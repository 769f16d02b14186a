"""Sweeps for the dashboard: checked at once, and run in a process of their own.

    design = check({"preset": "le2018", "runs": 20, "seed": 1, "vary": {...}}, own)
    design.parameters        # the Parameters of every setting, to hold against limits
    design.total_runs
    to_toml(design)          # the sweep file, as text

    job = BackgroundSweep(design, folder)    # returns at once; the folder is new or empty
    job.progress()           # Progress(done, total, finished, error); never blocks
    job.cancel()             # kills the process; does nothing once it has finished
    job.wait(timeout)        # whether the process is gone, after which the folder may go too
    job.figure, job.summary, job.runs, job.report    # paths, once finished with no error

`check` runs nothing, and raises InputError or ParameterError (with `.name`). So does
BackgroundSweep, if a class of the user's cannot be sent to a process. Numbers must be
numbers, not text. With no `seed` one is drawn for each start, so give one if `to_toml` should
replay the sweep. After the last run, `done == total` for a moment while figures are drawn.
A cancelled sweep finishes with the error CANCELLED. The process ends if its parent does.
Importing this module loads neither pandas nor Matplotlib.
"""

import pickle
import threading
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import tomli_w
from loky.backend import get_context

from baldwin_lab.batch.design import Design, check
from baldwin_lab.batch.execution.pickling import pack
from baldwin_lab.batch.execution.processes import start_worker
from baldwin_lab.batch.plots.choice import plots
from baldwin_lab.errors import InputError

__all__ = ["CANCELLED", "BackgroundSweep", "Design", "Progress", "check", "to_toml"]

CANCELLED = "The sweep was cancelled."
DIED = "The sweep stopped unexpectedly. The terminal that started Baldwin Lab may say why."


class Progress(NamedTuple):
    done: int
    total: int
    finished: bool = False
    error: str = ""


def to_toml(design: Design) -> str:
    return tomli_w.dumps(design.contents)


class BackgroundSweep:
    def __init__(self, design: Design, folder: Path) -> None:
        self.figure = folder / plots(design)[0].file
        self.summary = folder / "summary.csv"
        self.runs = folder / "runs.parquet"
        self.report = folder / "report.html"
        self._progress = Progress(0, design.total_runs)
        self._cancelled = threading.Event()
        task = pack((design, folder))
        self._thread = threading.Thread(target=self._supervise, args=(task,), daemon=True)
        self._thread.start()

    def progress(self) -> Progress:
        return self._progress

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, timeout: float | None = None) -> bool:
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _supervise(self, task: bytes) -> None:
        error = DIED
        try:
            (news, reporter), (lifeline, held) = Pipe(duplex=False), Pipe(duplex=False)
            process = get_context("loky").Process(
                target=_work, args=(task, reporter, lifeline), daemon=True
            )
            with news, held:
                with reporter, lifeline:  # the process has its own copies of these
                    process.start()
                try:
                    error = self._listen(news)
                finally:
                    process.terminate()
                    process.join()
        finally:
            self._progress = self._progress._replace(finished=True, error=error)

    def _listen(self, news: Connection) -> str:
        """Follow the process, which sends counts of runs and then an error, empty if none."""
        while not self._cancelled.is_set():
            try:
                message = news.recv() if news.poll(0.05) else None
            except (EOFError, OSError):
                return DIED
            if isinstance(message, str):
                return message
            if message is not None:
                self._progress = self._progress._replace(done=message)
        return CANCELLED


def _work(task: bytes, reporter: Connection, lifeline: Connection) -> None:
    start_worker(lifeline)
    from baldwin_lab.batch.sweep import run_sweep

    try:
        design, folder = pickle.loads(task)
        run_sweep(design, folder, jobs=1, progress=reporter.send)
    except InputError as error:
        reporter.send(str(error))
    else:
        reporter.send("")
