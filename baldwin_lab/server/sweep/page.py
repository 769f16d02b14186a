"""The Sweep page: a small sweep from a form, run in a process of its own.

A tab remembers the ids of its sweeps, so they outlive a reload or a visit to another page.
"""

import base64
import html
import threading
from typing import Annotated, ClassVar, Literal, TypedDict

import tomli_w
from pydantic import Field

from baldwin_lab.batch.analysis.description import Description
from baldwin_lab.batch.analysis.replays import WATCH_ADDRESS
from baldwin_lab.batch.design import check
from baldwin_lab.declarations import Gene
from baldwin_lab.errors import InputError
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.model.parameters.schema import declared
from baldwin_lab.model.seeds import draw_seed
from baldwin_lab.server.controls import PRESET_CHOICES, Control, PresetChoice, all_controls
from baldwin_lab.server.limits import MAX_LINK_LENGTH, check_sweep
from baldwin_lab.server.rpc import Conversation, Done, Typed, command
from baldwin_lab.server.run.scenario import LETTERS
from baldwin_lab.server.sweep.form import Form, contents, from_watch
from baldwin_lab.server.sweep.job import Job, Replays

MAX_KEPT = 20  # results, among all tabs
FILES = {
    "summary": "summary.csv",
    "outcomes": "outcomes.csv",
    "runs": "runs.parquet",
    "report": "report.html",
}

Pair = Annotated[list[Typed], Field(min_length=2, max_length=2)]
Populations = Annotated[list[list[Pair]], Field(max_length=len(LETTERS))]


class Choices(TypedDict):
    presets: list[PresetChoice]
    controls: dict[str, Control]
    statistics: list[str]
    seed: str


class FromWatch(TypedDict):
    form: Form


class Started(TypedDict):
    job: str


class Progress(TypedDict):
    done: int
    total: int


class Busy(TypedDict):
    other: Progress  # of another tab's sweep


class Running(TypedDict):
    progress: Progress


class Finished(TypedDict):
    figure: str  # a PNG, in base 64
    description: Description
    notes: list[str]
    replays: list[Replays]


class Download(TypedDict):
    name: str
    data: str  # in base 64


class SweepPage(Conversation):
    jobs: ClassVar[dict[str, Job]] = {}  # by id, the oldest first
    _changing: ClassVar[threading.Lock] = threading.Lock()  # each tab has a thread of its own
    _started: Job | None = None

    @command
    def choices(self, preset: Typed) -> Choices:
        own = self.site.own
        genes = [f"mean_{name}" for name in declared(own.learners.values(), Gene)]
        statistics = [name for name in COLUMNS if name not in ("generation", "changed")]
        return Choices(
            presets=PRESET_CHOICES,
            controls=all_controls(own, self.site.limits, resolve({"preset": preset}, own)),
            statistics=[*statistics, *genes, *own.statistics],
            seed=str(draw_seed()),
        )

    @command
    def from_watch(self, link: Annotated[str, Field(max_length=MAX_LINK_LENGTH)]) -> FromWatch:
        return {"form": from_watch(link, self.site.own)}

    @command
    def start(
        self,
        preset: Typed,
        runs: Typed,
        seed: Typed,
        vary: list[Pair],
        fixed: list[Pair],
        populations: Populations,
        plot: Typed = "mean_fitness",
        cancel_other: bool = False,
    ) -> Started | Busy:
        """One sweep runs at a time. It ends early only if a user says so."""
        own = self.site.own
        keys = {"preset": preset, "runs": runs, "seed": seed, "plot": [plot.strip()]}
        design = check(keys | contents(vary, fixed, populations, own), own)
        check_sweep(design.parameters, design.runs)
        with self._changing:
            running = next((job for job in self.jobs.values() if not job.future.done()), None)
            if running is not None:
                if running is self._started and running.design == design:  # a second click
                    return Started(job=running.id)
                if not cancel_other:
                    return Busy(other=_progress(running))
                self._discard(running.id)
            if len(self.jobs) >= MAX_KEPT:
                self._discard(next(iter(self.jobs)))
            self._started = Job(design)
            self.jobs[self._started.id] = self._started
        return Started(job=self._started.id)

    @command
    def progress(self, job: Typed) -> Running | Finished:
        found = self._find(job)
        if not found.future.done():
            return Running(progress=_progress(found))
        if error := found.future.exception():
            known = isinstance(error, InputError)
            raise InputError(str(error) if known else f"The sweep failed: {error!r}")
        figure = _encoded(found.figure("png").read_bytes())
        notes, description, replays = found.future.result()
        return Finished(figure=figure, description=description, notes=notes, replays=replays)

    @command
    def discard(self, job: Typed) -> Done:
        """Cancel a sweep, or let go of its result."""
        with self._changing:
            self._discard(job)
        return {}

    @command
    def download(
        self,
        job: Typed,
        what: Literal["summary", "outcomes", "runs", "report", "figure", "file"],
        watch: Typed = WATCH_ADDRESS,
    ) -> Download:
        """`watch` is the Watch page's address as the browser knows it, for the report's links."""
        found = self._find(job)
        if not found.succeeded:
            raise InputError("That sweep has not finished.")
        if what == "file":
            text = tomli_w.dumps(found.design.contents)
            return {"name": "sweep.toml", "data": _encoded(text.encode())}
        path = found.figure("pdf") if what == "figure" else found.folder / FILES[what]
        data = path.read_bytes()
        if what == "report":
            data = data.replace(WATCH_ADDRESS.encode(), html.escape(watch).encode())
        return {"name": path.name, "data": _encoded(data)}

    def _find(self, job: str) -> Job:
        if (found := self.jobs.get(job)) is None:
            raise InputError(
                "The server no longer has that sweep. Another tab may have cancelled it. "
                "Run it again."
            )
        return found

    def _discard(self, job: str) -> None:
        if found := self.jobs.pop(job, None):
            found.discard()


def _progress(job: Job) -> Progress:
    return Progress(done=job.done, total=job.design.total_runs)


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
