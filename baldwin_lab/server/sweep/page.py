"""The Sweep page: a small sweep from a form, run in a process of its own.

A tab remembers the ids of its sweeps, so they outlive a reload or a visit to another page.
"""

import base64
import html
import threading
from typing import Annotated, ClassVar, Literal

import tomli_w
from pydantic import Field

from baldwin_lab.batch.analysis.replays import WATCH_ADDRESS
from baldwin_lab.batch.design import check
from baldwin_lab.batch.plots.choice import plots
from baldwin_lab.declarations import Gene
from baldwin_lab.errors import InputError
from baldwin_lab.model.columns import COLUMNS
from baldwin_lab.model.parameters.schema import declared
from baldwin_lab.model.seeds import draw_seed
from baldwin_lab.server.controls import PRESET_CHOICES
from baldwin_lab.server.limits import MAX_LINK_LENGTH, check_sweep
from baldwin_lab.server.rpc import Answer, Conversation, Typed, command
from baldwin_lab.server.sweep import form
from baldwin_lab.server.sweep.job import Job

MAX_KEPT = 20  # results, among all tabs
FILES = {
    "summary": "summary.csv",
    "outcomes": "outcomes.csv",
    "runs": "runs.parquet",
    "report": "report.html",
}

Pair = Annotated[list[Typed], Field(min_length=2, max_length=2)]


class SweepPage(Conversation):
    jobs: ClassVar[dict[str, Job]] = {}  # by id, the oldest first
    _changing: ClassVar[threading.Lock] = threading.Lock()  # each tab has a thread of its own
    _followed: ClassVar[dict["SweepPage", str]] = {}  # the job that each open page waits for

    @command
    def form(self) -> Answer:
        own = self.site.own
        parameters = {
            name: {
                "help": each.help,
                "allowed": ", ".join([each.allowed, *own.classes(name)]),
                "listed": each.kind == "text",
            }
            for name, each in own.declarations.items()
        }
        genes = [f"mean_{name}" for name in declared(own.learners.values(), Gene)]
        statistics = [name for name in COLUMNS if name not in ("generation", "changed")]
        return {
            "presets": PRESET_CHOICES,
            "parameters": parameters,
            "statistics": [*statistics, *genes, *own.statistics],
            "seed": str(draw_seed()),
        }

    @command
    def from_watch(self, link: Annotated[str, Field(max_length=MAX_LINK_LENGTH)]) -> Answer:
        return {"form": form.from_watch(link, self.site.own)}

    @command
    def start(
        self,
        preset: Typed,
        runs: Typed,
        seed: Typed,
        vary: list[Pair],
        fixed: list[Pair],
        plot: Typed = "mean_fitness",
    ) -> Answer:
        contents = {"preset": preset, "runs": runs, "seed": seed, "plot": [plot.strip()]}
        design = check(contents | form.contents(vary, fixed, self.site.own), self.site.own)
        check_sweep(design.parameters, design.runs)
        with self._changing:
            for job in [job for job in self.jobs.values() if not job.future.done()]:
                if job.design == design and self._followed.get(self) == job.id:  # a second click
                    return {"job": job.id}
                if job.id in self._followed.values():
                    raise InputError(
                        "Another sweep is running. Wait for it, or cancel it in its tab."
                    )
                self._discard(job.id)  # its page was left
            if len(self.jobs) >= MAX_KEPT:
                self._discard(next(iter(self.jobs)))
            job = Job(design)
            self.jobs[job.id], self._followed[self] = job, job.id
        return {"job": job.id}

    @command
    def progress(self, job: Typed) -> Answer:
        found = self._find(job)
        if not found.future.done():
            self._followed[self] = job
            return {"progress": {"done": found.done, "total": found.design.total_runs}}
        if error := found.future.exception():
            known = isinstance(error, InputError)
            raise InputError(str(error) if known else f"The sweep failed: {error!r}")
        figure = found.folder / plots(found.design)[0].file("png")
        return {
            "result": {"job": job, "figure": _encoded(figure.read_bytes()), **found.future.result()}
        }

    @command
    def discard(self, job: Typed) -> Answer:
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
    ) -> Answer:
        """`watch` is the Watch page's address as the browser knows it, for the report's links."""
        found = self._find(job)
        if not found.succeeded:
            raise InputError("That sweep has not finished.")
        if what == "file":
            text = tomli_w.dumps(found.design.contents)
            return {"name": "sweep.toml", "data": _encoded(text.encode())}
        path = found.folder / FILES.get(what, plots(found.design)[0].file("pdf"))
        data = path.read_bytes()
        if what == "report":
            data = data.replace(WATCH_ADDRESS.encode(), html.escape(watch).encode())
        return {"name": path.name, "data": _encoded(data)}

    def close(self) -> None:
        with self._changing:
            self._followed.pop(self, None)

    def _find(self, job: str) -> Job:
        if (found := self.jobs.get(job)) is None:
            raise InputError("The server no longer has that sweep. Run it again.")
        return found

    def _discard(self, job: str) -> None:
        if found := self.jobs.pop(job, None):
            found.discard()


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
