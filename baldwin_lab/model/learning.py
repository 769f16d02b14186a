"""Agents decide, arrays do the work: each kind of action runs once, for all who chose it."""

from collections.abc import Sequence

import numpy as np

from baldwin_lab.agents.actions import INDIVIDUAL, NOBODY, SOCIAL, Action, Imitate, World
from baldwin_lab.agents.learner import Learner
from baldwin_lab.model.environment import Environment
from baldwin_lab.model.errors import quote
from baldwin_lab.model.kernels import Rows, Stream, Words, biased_coins, kernel
from baldwin_lab.model.own_code import fault_in
from baldwin_lab.model.population import Population


def ask(agents: Sequence[Learner], worlds: Sequence[World]) -> tuple[list[Action], Rows]:
    """Ask every agent. Return the distinct answers, and which of them each agent gave."""
    answers = [agent.learn(world) for agent, world in zip(agents, worlds, strict=True)]
    if answers[-1] is answers[0] and answers.count(answers[0]) == len(answers):
        actions, chosen = answers[:1], np.zeros(len(answers), np.int64)
    else:
        identities = np.fromiter(map(id, answers), np.uint64, len(answers))
        _, firsts, chosen = np.unique(identities, return_index=True, return_inverse=True)
        actions = [answers[first] for first in firsts.tolist()]
    for action in actions:
        if not isinstance(action, Action):
            problem = f"must return Guess(), Imitate(...) or Rest(), not {quote(action)}."
            raise fault_in(agents[0].learn, problem)
    return actions, chosen


def carry_out(
    actions: list[Action],
    chosen: Rows,
    population: Population,
    rows: Rows,
    landscape: Environment,
    stream: Stream,
) -> None:
    """Let the agents in `rows` do what they chose, and give each its fitness."""
    modes = np.array([action.mode for action in actions])
    guessers = _note_modes(population, rows, modes, chosen)
    if len(guessers):
        landscape.guess(population, guessers, stream)
    shown = [action.demonstrator if isinstance(action, Imitate) else None for action in actions]
    if any(shown):
        p = landscape.parameters
        sources = np.array([each.row if each else NOBODY for each in shown])
        ones = np.array([each.ones if each else 0 for each in shown], np.uint64)
        unknown = np.array([each.unknown if each else 0 for each in shown], np.uint64)
        _note_demonstrators(population, rows, chosen, sources, ones, unknown)
        _imitate(population, rows, p.genome_length, p.fidelity, p.imitation_cost, stream)
    landscape.evaluate(population, rows, stream)


@kernel
def _note_modes(population: Population, rows: Rows, modes: Rows, chosen: Rows) -> Rows:
    """Record each agent's mode, and return the rows of those who guess."""
    guessers = np.empty_like(rows)
    count = 0
    for i, row in enumerate(rows):
        population[row].mode = modes[chosen[i]]
        guessers[count] = row
        count += modes[chosen[i]] == INDIVIDUAL
    return guessers[:count]


@kernel
def _note_demonstrators(
    population: Population, rows: Rows, chosen: Rows, sources: Rows, ones: Words, unknown: Words
) -> None:
    for i, row in enumerate(rows):
        life, action = population[row], chosen[i]
        life.demonstrator = sources[action]
        life.shown_ones, life.shown_unknown = ones[action], unknown[action]


@kernel
def _imitate(
    population: Population, rows: Rows, length: int, fidelity: float, cost: int, stream: Stream
) -> None:
    """Algorithm 1 of Le et al. 2018. A ? in the demonstrator is copied as ?."""
    for row in rows:
        life = population[row]
        if life.mode == SOCIAL and life.demonstrator != NOBODY and life.potential and life.plastic:
            copied = life.plastic & ~life.shown_unknown
            slips = biased_coins(stream, length, 1 - fidelity)
            life.trait_ones = life.ones | (copied & (life.shown_ones ^ slips))
            life.trait_unknown = life.plastic & life.shown_unknown
            life.trials = cost
