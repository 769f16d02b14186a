"""The agent."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self

import mesa
from mesa.discrete_space import Cell
from mesa.discrete_space.cell_agent import HasCell

from baldwin_lab.agents.actions import MODES, NOBODY, Action, World
from baldwin_lab.agents.genome import spell
from baldwin_lab.declarations import defined_last

if TYPE_CHECKING:
    from baldwin_lab.model.model import BaldwinModel  # noqa: F401
    from baldwin_lab.model.parameters.schema import Parameters
    from baldwin_lab.model.population import Cohort

# The strategy gene has two bits: imitate an adaptive demonstrator, and imitate any other.
STRATEGIES = ("never", "if_adaptive", "if_not_adaptive", "always")
NEVER, IF_ADAPTIVE, IF_NOT_ADAPTIVE, ALWAYS = range(4)


class Learner(mesa.Agent["BaldwinModel"]):
    """One life: what it inherited, how it chooses to learn, and what came of that.

    A subclass overrides `learn`. The model reuses agent objects from one generation to the
    next, so keep a life with `copy.copy(agent)`.
    """

    # What the model asks of a class.
    can_learn: ClassVar[bool] = True  # genomes may hold ?
    can_guess: ClassVar[bool] = True
    can_copy: ClassVar[bool] = True
    founder_strategies: ClassVar[tuple[int, ...]] = (NEVER,)
    strategy_mutates: ClassVar[bool] = False
    strategy_columns: ClassVar[dict[str, int]] = {}  # statistics: the share with each strategy

    # The model binds the agent to its life: a row of a generation's array.
    unique_id: Any
    _cohort: Cohort
    _row: int
    _mesa_cell: Cell | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)  # type: ignore[no-untyped-call]
        for ability in ("can_learn", "can_guess", "can_copy"):
            # What a base class said of its own `learn` need not hold for a new one.
            if not getattr(cls, ability) and defined_last(cls, ability, "learn") == "learn":
                setattr(cls, ability, True)

    def learn(self, world: World) -> Action:
        """Return Guess(), Imitate(world.demonstrator), Adopt(phenotype) or Rest()."""
        raise NotImplementedError

    def __copy__(self) -> Self:
        """A record of this life, which later generations leave as it is."""
        twin, state = object.__new__(type(self)), object.__getstate__(self)
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        vars(twin).update(attributes, _cohort=self._cohort.copy())
        for name, value in slots.items():
            setattr(twin, name, value)
        return twin

    @property
    def genotype(self) -> str:
        """What it inherited, such as '1?0?1'."""
        return self.__spell("ones", "plastic")

    @property
    def phenotype(self) -> str:
        """What it became by learning."""
        return self.__spell("trait_ones", "trait_unknown")

    @property
    def learning_mode(self) -> str:
        """What it chose: 'individual', 'social' or 'none'."""
        return MODES[int(self.__read("mode"))]

    @property
    def fitness(self) -> float:
        return float(self.__read("fitness"))

    @property
    def potential(self) -> bool:
        """Whether learning can help it. On the needle, every fixed locus must be right."""
        return bool(self.__read("potential"))

    @property
    def trials_spent(self) -> int:
        return int(self.__read("trials"))

    @property
    def strategy(self) -> int:
        """The gene that mixed and evolving learners obey, as an index into STRATEGIES."""
        return self._cohort.strategies[self._row]

    @property
    def learner_name(self) -> str:
        """The name by which the run knows its class, such as 'social' or 'Sceptic'."""
        return self._cohort.learner_names[int(self.__read("learner"))]

    @property
    def first_parent_id(self) -> int | None:
        """Its first parent's number in the generation before. None for a founder."""
        return self.__number("first_parent")

    @property
    def second_parent_id(self) -> int | None:
        return self.__number("second_parent")

    @property
    def demonstrator_id(self) -> int | None:
        """The number of the agent that it set out to copy. None for nobody, or a majority."""
        return self.__number("demonstrator")

    @property
    def demonstrator_generation(self) -> int | None:
        """When those whom it set out to copy lived."""
        copied = self.__read("demonstrator") != NOBODY
        return int(self.__read("demonstrator_generation")) if copied else None

    @property
    def cell(self) -> Cell | None:
        """Its place on the run's map or, in a run without one, on a Mesa space of your own."""
        if not self.model.map.in_use:
            return self._mesa_cell
        cell: Any = self.model.map.cells[self._row]
        return None if self._removed and self not in cell.agents else cell

    @cell.setter
    def cell(self, cell: Cell | None) -> None:
        if not self.model.map.in_use:
            vars(HasCell)["cell"].__set__(self, cell)
        elif not self._removed and cell is not self.cell:
            raise AttributeError("On the run's map, an agent stays in the cell of its birth.")

    @property
    def _run_parameters(self) -> Parameters:
        return self._cohort.parameters

    def __read(self, field: str) -> Any:
        return self._cohort.population[field][self._row]

    def __spell(self, ones: str, unknown: str) -> str:
        length = self._cohort.parameters.genome_length
        return spell(self.__read(ones), self.__read(unknown), length)

    def __number(self, field: str) -> int | None:
        row = int(self.__read(field))
        return row + 1 if row >= 0 else None
