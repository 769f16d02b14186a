"""How much work the dashboard takes on. The commands and the Python API go much further."""

from dataclasses import dataclass
from itertools import product

from baldwin_lab.errors import InputError, ParameterError
from baldwin_lab.model.parameters.schema import Parameters

MAX_TABS = 300
IDLE_SECONDS = 60  # after which a tab that is on no screen gives way, if the server is full
RECONNECT_SECONDS = 120  # for which a tab is kept when its connection drops
MAX_MESSAGE_BYTES = 32_768
MAX_LINK_LENGTH = 4000
MAX_FORCED_CHANGES = 200
MAX_SWEEP_VALUES = 12  # of one parameter
MAX_SWEEP_ROWS = 200_000  # generations, over all the runs
MAX_SWEEP_GUESSES = 5_000_000_000  # scored, over all the runs


@dataclass(frozen=True)
class Limits:
    population_size: int
    generations: int
    guesses: int  # in one generation of one population, off the needle
    share: float  # of the server's time, for one tab
    history_bytes: int  # of one tab's checkpoints

    def highest(self, name: str, p: Parameters) -> int | None:
        """The most that a parameter may be beside the others in `p`, if the dashboard limits it."""
        if name == "trials" and scores_every_guess(p):
            return self.guesses // p.population_size
        return {"population_size": self.population_size, "generations": self.generations}.get(name)

    def check(self, p: Parameters) -> None:
        def refuse(name: str, most: int, note: str = "") -> None:
            message = f"{name} can be at most {most:,} in the dashboard{note}."
            raise ParameterError(f"{message} The command line goes further.", name)

        for phase, name in product(p.phases, ("population_size", "generations", "trials")):
            most = self.highest(name, phase)
            if most is not None and getattr(phase, name) > most:
                note = f", with {phase.population_size:,} agents on this landscape"
                refuse(name, most, note if name == "trials" else "")
        if len(p.forced_generations) > MAX_FORCED_CHANGES:
            refuse("forced_changes", MAX_FORCED_CHANGES, " (counting the changes)")


def scores_every_guess(p: Parameters) -> bool:
    """On the needle, one draw stands for all of an agent's guesses."""
    return p.learns and p.evaluator.is_graded


def guesses_per_generation(p: Parameters) -> int:
    """The most that are scored in any generation of the run."""
    return max(q.population_size * (q.trials if scores_every_guess(q) else 1) for q in p.phases)


ALONE = Limits(
    population_size=5000, generations=20_000, guesses=1_000_000, share=1, history_bytes=200_000_000
)
IN_CLASS = Limits(
    population_size=2000, generations=2000, guesses=1_000_000, share=0.1, history_bytes=3_000_000
)


def check_sweep(settings: list[Parameters], runs: int) -> None:
    for p in settings:
        ALONE.check(p)
    rows = runs * sum(p.generations + 1 for p in settings)
    guesses = runs * sum((p.generations + 1) * guesses_per_generation(p) for p in settings)
    for amount, most, unit in (
        (rows, MAX_SWEEP_ROWS, "generations"),
        (guesses, MAX_SWEEP_GUESSES, "guesses"),
    ):
        if amount > most:
            raise InputError(
                f"That is {amount:,} {unit} in all, and this page allows {most:,}. "
                "Use fewer runs or values, or the command line."
            )
