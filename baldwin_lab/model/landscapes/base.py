"""A landscape says what each phenotype scores. An evaluator runs agents' lives on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from baldwin_lab.declarations import defined_last
from baldwin_lab.errors import error_in
from baldwin_lab.model.bits import to_bits
from baldwin_lab.model.kernels import Flags, Floats, Rows, Stream, Words
from baldwin_lab.model.population import Population

if TYPE_CHECKING:
    from baldwin_lab.model.parameters.schema import Parameters

MAX_FITNESS = 1e300  # so that the sum over the largest population is still finite


class Landscape(ABC):  # noqa: B024 (a base class of the user's may leave `fitness` to its own)
    """Subclass this for a landscape of your own: define `fitness`, and `draw` if it changes."""

    filled_columns: ClassVar[tuple[str, ...]] = ()  # statistics that only this kind of world has

    # Define it to say, for each row of 0s and 1s, whether that phenotype is worth copying today.
    is_adaptive: Callable[[NDArray[Any]], ArrayLike] | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        inherits_a_shortcut = cls.packed_fitness is not Landscape.packed_fitness
        if inherits_a_shortcut and defined_last(cls, "packed_fitness", "fitness") == "fitness":
            cls.packed_fitness = Landscape.packed_fitness  # type: ignore[method-assign]

    def __init__(self, parameters: Parameters, rng: np.random.Generator) -> None:
        self.parameters = parameters
        self.length = parameters.genome_length
        self.rng = rng  # the world's own stream: nothing that agents do may draw from it
        self.draw()

    def draw(self) -> None:  # noqa: B027 (a world need not change)
        """Draw the landscape from `self.rng`. Called at the start, and by `change`."""

    def change(self, forced: bool) -> bool:
        """Change the world, and say whether it now differs."""
        self.draw()
        return type(self).draw is not Landscape.draw

    def fitness(self, phenotypes: NDArray[Any]) -> ArrayLike:
        """One score, 0 or more, for each row of an array of 0s and 1s."""
        raise NotImplementedError

    def packed_fitness(self, phenotypes: Words) -> Floats:
        """`fitness` for phenotypes that are packed into words."""
        scores = for_each_row(self.fitness, phenotypes, self.length).astype(np.float64)
        if not np.all((scores >= 0) & (scores <= MAX_FITNESS)):
            problem = f"must return finite numbers, 0 or more and at most {MAX_FITNESS}."
            raise error_in(self.fitness, problem)
        return scores

    @property
    def _run_parameters(self) -> Parameters:
        return self.parameters


def for_each_row(method: Callable[..., Any], phenotypes: Words, length: int) -> NDArray[Any]:
    """Call a user's method with rows of 0s and 1s, and check that it answers for each."""
    returned = method(to_bits(phenotypes, length))
    try:
        answer = np.asarray(returned)
    except ValueError:  # ragged
        answer = np.asarray(None)
    if answer.shape != phenotypes.shape or answer.dtype.kind not in "biuf":
        raise error_in(method, "must return one number for each row of phenotypes.")
    return answer


class Evaluator(ABC):
    """How agents learn and are scored on one kind of landscape.

    It stands apart from the landscape, so that no method of a user's can replace one of these.
    """

    def __init__(self, landscape: Landscape) -> None:
        self.landscape = landscape

    @abstractmethod
    def mark_potential(self, population: Population) -> None:
        """Mark the agents that are allowed to learn."""

    @abstractmethod
    def trial(self, ones: int, unknown: int) -> float:
        """The score of one phenotype."""

    @abstractmethod
    def guess(self, population: Population, rows: Rows, limits: Rows, stream: Stream) -> None:
        """Individual learning, for at most `limits` trials each: set phenotypes and trials."""

    @abstractmethod
    def evaluate(self, population: Population, rows: Rows, stream: Stream) -> None:
        """Set these agents' scores and fitnesses, once they have learned."""

    @abstractmethod
    def is_adaptive(self, ones: Words, unknown: Words, pool_scores: Floats) -> Flags:
        """Whether each phenotype is worth copying today, given its pool's mean score in life."""

    @abstractmethod
    def succeeded(self, population: Population) -> Flags:
        """Whose phenotypes Lamarckian inheritance would pass on."""

    @abstractmethod
    def statistics(self, population: Population, stream: Stream) -> dict[str, float]:
        """The statistics that depend on the kind of world."""
