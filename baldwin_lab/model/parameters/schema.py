"""The one declaration of the parameters, read by the model, the commands and the dashboard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

MAX_GENERATIONS = 1_000_000
MAX_EVALUATED_TRIALS = 100_000  # off the needle every guess is really made and scored


@dataclass(frozen=True)
class Needs:
    """When a parameter has an effect. Giving it at other times is refused if `strict`."""

    holds: Callable[[Parameters], bool]
    what: str
    strict: bool = True


NEEDLE = Needs(lambda p: p.landscape == "needle", "landscape=needle")
NK = Needs(lambda p: p.landscape == "nk", "landscape=nk")
GRADED = Needs(lambda p: p.landscape != "needle", "landscape=nk; the needle has a cost of its own")
LEARNING = Needs(lambda p: p.learner != "none", "a learner that learns")
COPYING = Needs(
    lambda p: p.learner not in ("none", "individual"),
    "a learner that copies: social, mixed, strategic or evolving",
)
A_CROWD = Needs(
    lambda p: p.transmission != "vertical",
    "transmission=oblique or horizontal, since a vertical learner copies its parent",
)
TEACHERS = Needs(lambda p: p.demonstrator == "teachers", "demonstrator=teachers")
WAVES = Needs(lambda p: p.transmission == "horizontal", "transmission=horizontal")
EVOLVING = Needs(lambda p: p.learner == "evolving", "learner=evolving")
# The papers compare learners under one table of settings, so these may go unused.
IF_LEARNING = Needs(LEARNING.holds, LEARNING.what, strict=False)
IF_COPYING = Needs(COPYING.holds, COPYING.what, strict=False)

RARE = "rare"  # the dashboard folds these away

Chance = Annotated[float, Field(ge=0, le=1)]
Share = Annotated[float, Field(ge=0.001, le=1)]


def _about(default: Any, text: str, **bounds: Any) -> Any:
    return Field(default, description=text, **bounds)


class Parameters(BaseModel):
    """All the settings of a run but its seed. Make one with `settings.resolve`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    landscape: Literal["needle", "nk"] | type = _about(
        "needle", "The world: one right answer (needle), or a rugged range of hills (nk)."
    )
    learner: Literal["none", "individual", "social", "mixed", "strategic", "evolving"] | type = (
        _about("individual", "How agents fill in their ? loci: by guessing, copying, or both.")
    )
    population_size: int = _about(1000, "Agents in each generation.", ge=2, le=5_000_000)
    genome_length: Annotated[int, RARE] = _about(20, "Loci in a genome (L).", ge=2, le=64)
    plasticity: Annotated[Chance, IF_LEARNING] = _about(
        0.5, "Chance that a founder's locus is ?, left for learning to set."
    )
    trials: Annotated[int, IF_LEARNING] = _about(
        1000, "Guesses that an agent may make in its life (T).", ge=1, le=1_000_000_000
    )
    generations: int = _about(
        50, "Number of the last generation; founders are 0.", ge=0, le=MAX_GENERATIONS
    )

    change_interval: int = _about(
        0, "Generations between changes of the world; 0 is never.", ge=0, le=MAX_GENERATIONS
    )
    change_magnitude: Annotated[Chance, NEEDLE] = _about(
        0.0, "Chance that each bit of the target flips at a change; at 0 it stays put."
    )
    forced_changes: Annotated[str, RARE] = _about(
        "", "Generations with an extra change that always alters the world, such as 12,30."
    )
    k: Annotated[int, NK] = _about(
        0, "Ruggedness at the start: how many other loci each locus depends on.", ge=0, le=63
    )
    k_step: Annotated[int, NK] = _about(
        0, "Added to K at each change; K turns back at 0 and at L-1.", ge=-63, le=63
    )
    neighbours: Annotated[Literal["adjacent", "random"], NK, RARE] = _about(
        "adjacent", "Which K loci a locus depends on: the next ones on a ring, or any."
    )
    redraw_share: Annotated[Share, NK, RARE] = _about(
        1.0, "Share of the loci whose contributions are drawn anew at a change."
    )
    guess_cost: Annotated[Chance, GRADED, LEARNING, RARE] = _about(
        0.0, "Fitness lost for each guess, up to the one that is kept."
    )

    imitation_cost: Annotated[int, IF_COPYING, RARE] = _about(
        1, "Trials charged for imitating, at most T.", ge=0, le=1_000_000_000
    )
    transmission: Annotated[Literal["oblique", "vertical", "horizontal"], COPYING, RARE] = _about(
        "oblique", "Who is copied: the last generation, a parent, or one's own generation."
    )
    demonstrator: Annotated[
        Literal["best", "majority", "random", "teachers"], COPYING, A_CROWD, RARE
    ] = _about("best", "Which of them: the fittest, the majority, anyone, or one of the fittest.")
    teacher_share: Annotated[Share, COPYING, A_CROWD, TEACHERS, RARE] = _about(
        0.1, "The fittest share, who serve as teachers."
    )
    waves: Annotated[int, COPYING, WAVES, RARE] = _about(
        4, "Groups that live one after another within a generation.", ge=2, le=100
    )
    fidelity: Annotated[Chance, COPYING, RARE] = _about(
        1.0, "Chance that each copied locus is copied right."
    )
    strategy_mutation_rate: Annotated[Chance, EVOLVING, RARE] = _about(
        0.01, "Chance that each of a child's two strategy bits flips."
    )

    inheritance: Annotated[Literal["darwinian", "lamarckian"], LEARNING, RARE] = _about(
        "darwinian", "What parents pass on: only their genes, or also what they learned."
    )
    selection: Annotated[Literal["proportionate", "rank"], RARE] = _about(
        "proportionate", "Parents are drawn in proportion to their fitness, or to its rank."
    )
    crossover: Annotated[Literal["one-point", "uniform"], RARE] = _about(
        "one-point", "Parents' genomes are joined at one cut, or mixed locus by locus."
    )
    crossover_rate: Annotated[Chance, RARE] = _about(
        1.0, "Chance that the parents are crossed; otherwise the child copies the first."
    )
    mutation_rate: Chance = _about(0.0, "Chance of a mutation in each mutation unit.")
    mutation_unit: Annotated[Literal["genome", "locus"], RARE] = _about(
        "genome", "Whether the mutation rate is for a whole genome or for each locus."
    )

    @field_validator("*", mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        value = value.tolist() if hasattr(value, "dtype") else value  # from NumPy
        if isinstance(value, bool):  # pydantic would take True for 1
            raise ValueError
        return value.strip() if isinstance(value, str) else value

    @field_validator("forced_changes", mode="before")
    @classmethod
    def _sorted_text(cls, value: Any) -> str:
        # Kept as text, because batch_run would take a list for values to sweep over.
        value = cls._plain(value)
        listed = value if isinstance(value, list | tuple) else str(value).replace(",", " ").split()
        generations = sorted({int(str(item)) for item in listed})
        if not all(1 <= generation <= MAX_GENERATIONS for generation in generations):
            raise ValueError
        return ",".join(map(str, generations))

    @property
    def forced_generations(self) -> set[int]:
        return {int(item) for item in self.forced_changes.split(",") if item}

    def settings(self) -> dict[str, Any]:
        """Every parameter, as keyword arguments for BaldwinModel."""
        return dict(self)

    def plain(self) -> dict[str, str | int | float]:
        """Every parameter, with the user's classes given by name, for files and pages."""
        return {name: plain(value) for name, value in self}


def plain(value: Any) -> Any:
    """A class by its name; any other value as it is."""
    return value.__name__ if isinstance(value, type) else value
