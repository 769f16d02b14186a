"""Agents decide, arrays do the work: each kind of action runs once, for all who chose it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.agents.actions import INDIVIDUAL, NOBODY, SOCIAL, World
from baldwin_lab.agents.learner import Learner
from baldwin_lab.errors import quote
from baldwin_lab.model.kernels import Rows, Stream, biased_coins, kernel
from baldwin_lab.model.landscapes.base import Environment
from baldwin_lab.model.plugins import fault_in
from baldwin_lab.model.population import Population

# The layout of Action.packed.
CHOICE = np.dtype(
    [("mode", np.int32), ("demonstrator", np.int32), ("ones", np.uint64), ("unknown", np.uint64)]
)

type Choices = NDArray[Any]


def ask(agents: Sequence[Learner], worlds: Sequence[World]) -> Choices:
    """Ask every agent how it learns. They see one world each, or all the same one."""
    if len(worlds) == 1:
        world = worlds[0]
        answers = [agent.learn(world) for agent in agents]
    else:
        answers = [agent.learn(world) for agent, world in zip(agents, worlds, strict=True)]
    try:
        if answers[-1] is answers[0] and answers.count(answers[0]) == len(answers):
            return np.frombuffer(answers[0].packed * len(answers), CHOICE)
        return np.frombuffer(b"".join([answer.packed for answer in answers]), CHOICE)
    except (AttributeError, TypeError, ValueError):
        wrong = next(a for a in answers if not isinstance(getattr(a, "packed", None), bytes))
        problem = f"must return Guess(), Imitate(...) or Rest(), not {quote(wrong)}."
        raise fault_in(agents[0].learn, problem) from None


def carry_out(
    choices: Choices, population: Population, rows: Rows, landscape: Environment, stream: Stream
) -> None:
    """Let the agents in `rows` do what they chose, and give each its fitness."""
    p = landscape.parameters
    guessers, imitators = _note_choices(population, rows, choices)
    landscape.guess(population, guessers, stream)
    _imitate(population, imitators, p.genome_length, p.fidelity, p.imitation_cost, stream)
    landscape.evaluate(population, rows, stream)


@kernel
def _note_choices(population: Population, rows: Rows, choices: Choices) -> tuple[Rows, Rows]:
    """Record each choice. Return the rows that can learn by guessing, and by imitating."""
    guessers, imitators = np.empty_like(rows), np.empty_like(rows)
    guessing = imitating = 0
    for i, row in enumerate(rows):
        life, choice = population[row], choices[i]
        life.mode, life.demonstrator = choice.mode, choice.demonstrator
        life.shown_ones, life.shown_unknown = choice.ones, choice.unknown
        # Every row is written and only some are counted, which leaves no branch to mispredict.
        guessers[guessing] = imitators[imitating] = row
        can_learn = life.potential & (life.plastic != 0)
        guessing += can_learn & (choice.mode == INDIVIDUAL)
        imitating += can_learn & (choice.mode == SOCIAL) & (choice.demonstrator != NOBODY)
    return guessers[:guessing], imitators[:imitating]


@kernel
def _imitate(
    population: Population, rows: Rows, length: int, fidelity: float, cost: int, stream: Stream
) -> None:
    """Algorithm 1 of Le et al. 2018. A ? in the demonstrator is copied as ?."""
    for row in rows:
        life = population[row]
        copied = life.plastic & ~life.shown_unknown
        slips = biased_coins(stream, length, 1 - fidelity)
        life.trait_ones = life.ones | (copied & (life.shown_ones ^ slips))
        life.trait_unknown = life.plastic & life.shown_unknown
        life.trials = cost
