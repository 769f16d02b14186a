"""What a lesson file holds. docs/lessons.md describes the format for its writers."""

import hashlib
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from baldwin_lab.model.parameters.presets import DEFAULT_PRESET
from baldwin_lab.model.seeds import run_seed
from baldwin_lab.server.watch.pictures import Show
from baldwin_lab.server.watch.scenario import LETTERS, Scenario

FORMAT = 1

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Markdown = Annotated[str, StringConstraints(strip_whitespace=True, max_length=5000)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, allow_inf_nan=False)


class Choice(Part):
    """A prediction. It comes true if the measure is below its bound, and below no earlier one."""

    text: Line
    below: float | None = None
    usual: Annotated[float, Field(ge=0.5, le=1)] | None = None  # the share of runs that end so


class Step(Part):
    title: Line
    text: Markdown
    question: Line
    choice: Annotated[list[Choice], Field(min_length=2, max_length=6)]
    measure: Line
    explanation: Markdown
    unusual: Markdown = ""
    activity: Literal["run", "family", "guess", "hill", "rogers", "landscape"] = "run"

    # For run and family
    preset: str = DEFAULT_PRESET
    set: dict[str, Any] = {}
    populations: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=len(LETTERS))] = [
        {}
    ]
    show: Show = "genotype"
    charts: list[str] = ["fitness"]
    # For run
    numbers: dict[str, Line] = {}
    # For guess
    open_loci: Annotated[int, Field(ge=1, le=20)] = 20

    @property
    def plays_model(self) -> bool:
        return self.activity in ("run", "family")

    @cached_property
    def key(self) -> str:
        """Names the step on the board and in browsers. Rewording its prose keeps the name."""
        essence = self.model_dump_json(
            exclude={"text", "explanation", "unusual"}, exclude_defaults=True
        )
        return hashlib.sha256(essence.encode()).hexdigest()[:12]

    @property
    def usual_choice(self) -> int:
        return next(place for place, choice in enumerate(self.choice) if choice.usual)

    def outcome(self, value: float) -> int:
        """The choice that a value of the measure makes true."""
        return sum(choice.below is not None and value >= choice.below for choice in self.choice)

    def seed_for(self, student: int) -> int:
        """Each step has a run of its own, so one unlucky seed does not spoil a student's day."""
        return run_seed(student, int.from_bytes(self.title.encode()))

    def scenario(self, seed: int) -> Scenario:
        return Scenario(seed, self.preset, self.set, tuple(self.populations))


class Lesson(Part):
    format: Literal[1]
    title: Line
    summary: Line
    minutes: Annotated[int, Field(ge=1, le=600)]
    step: Annotated[list[Step], Field(min_length=1, max_length=30)]
