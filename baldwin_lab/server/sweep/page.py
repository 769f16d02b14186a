"""The Sweep page: a small sweep from a form, run in a process of its own."""

import base64
import re
from typing import Annotated, Any, ClassVar, Literal

import tomli_w
from pydantic import Field

from baldwin_lab.batch.design import check
from baldwin_lab.batch.plots.choice import plots
from baldwin_lab.errors import InputError, quote
from baldwin_lab.model.parameters.declarations import DECLARATIONS
from baldwin_lab.model.seeds import draw_seed
from baldwin_lab.server.controls import PRESET_CHOICES
from baldwin_lab.server.limits import MAX_SWEEP_VALUES, check_sweep
from baldwin_lab.server.rpc import Answer, Conversation, Typed, command
from baldwin_lab.server.sweep.job import Job

Pair = Annotated[list[Typed], Field(min_length=2, max_length=2)]  # a parameter and what was typed


class SweepPage(Conversation):
    # One sweep at a time, among all tabs.
    newest: ClassVar[Job | None] = None

    job: Job | None = None

    @command
    def form(self) -> Answer:
        parameters = {
            name: {
                "help": each.help,
                "allowed": ", ".join([each.allowed, *self.site.own.classes(name)]),
            }
            for name, each in DECLARATIONS.items()
        }
        return {"presets": PRESET_CHOICES, "parameters": parameters, "seed": draw_seed()}

    @command
    def start(
        self,
        preset: Typed,
        runs: Typed,
        seed: Typed,
        vary: Annotated[list[Pair], Field(min_length=1, max_length=2)],
        fixed: list[Pair],
    ) -> Answer:
        design = check(_contents(preset, runs, seed, vary, fixed), self.site.own)
        check_sweep(design.parameters, design.runs)
        if self.newest and not self.newest.future.done():
            raise InputError("Another sweep is running. Wait for it, or cancel it in its tab.")
        self.close()
        SweepPage.newest = self.job = Job(design)
        return self.progress()

    @command
    def progress(self) -> Answer:
        if (job := self.job) is None:
            return {"progress": {"finished": True}, "error": "The sweep was cancelled."}
        finished = job.future.done()
        progress = {"done": job.done, "total": job.design.total_runs, "finished": finished}
        if not finished:
            return {"progress": progress}
        if error := job.future.exception():
            return {"progress": progress, "error": str(error)}
        figure = job.folder / plots(job.design)[0].file
        return {"progress": progress, "figure": _encoded(figure.read_bytes())}

    @command
    def cancel(self) -> Answer:
        self.close()
        return {}

    @command
    def download(self, what: Literal["summary", "runs", "report", "file"]) -> Answer:
        if self.job is None or not self.job.future.done() or self.job.future.exception():
            raise InputError("There is no finished sweep.")
        if what == "file":
            text = tomli_w.dumps(self.job.design.contents)
            return {"name": "sweep.toml", "data": _encoded(text.encode())}
        name = {"summary": "summary.csv", "runs": "runs.parquet", "report": "report.html"}[what]
        return {"name": name, "data": _encoded((self.job.folder / name).read_bytes())}

    def close(self) -> None:
        if self.job:
            self.job.close()
            self.job = None


def _contents(
    preset: str, runs: str, seed: str, vary: list[list[str]], fixed: list[list[str]]
) -> dict[str, Any]:
    """The form as the contents of a sweep file."""
    names = [name for name, _ in vary + fixed]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{quote(name)} is chosen twice.")
    for name, text in vary:
        if re.search(r"\d,\d", text) and re.search(r",\s", text):
            raise InputError(f"{name}: commas go only between values. Write 1500 or 0.5.")
    lists = {name: [_value(word) for word in text.replace(",", " ").split()] for name, text in vary}
    for name, values in lists.items():
        if not 0 < len(values) <= MAX_SWEEP_VALUES:
            raise InputError(f"Give {name} 1 to {MAX_SWEEP_VALUES} values, with commas between.")
    settings = {name: _value(text.strip()) for name, text in fixed}
    return {"preset": preset, "runs": _value(runs), "seed": seed, "set": settings, "vary": lists}


def _value(word: str) -> int | float | str:
    for number in (int, float):
        try:
            return number(word)
        except ValueError:
            continue
    return word


def _encoded(data: bytes) -> str:
    return base64.b64encode(data).decode()
