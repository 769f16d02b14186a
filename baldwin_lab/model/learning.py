"""Agents decide, arrays do the work: each kind of action runs once, for all who chose it."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.agents import actions
from baldwin_lab.agents.actions import (
    ADOPTING,
    INDIVIDUAL,
    NOBODY,
    OFFERED,
    SOCIAL,
    Action,
    Demonstrator,
    World,
)
from baldwin_lab.agents.learner import Learner
from baldwin_lab.errors import error_in, quote
from baldwin_lab.model.bits import count_bits
from baldwin_lab.model.kernels import Flags, Floats, Rows, Stream, kernel
from baldwin_lab.model.landscapes.base import Evaluator, for_each_row
from baldwin_lab.model.population import Population
from baldwin_lab.model.streams import biased_coins
from baldwin_lab.model.transmission import OFFER, Offers
from baldwin_lab.model.turn import Turn

CHOICE = np.dtype(list(actions.FIELDS.items()))
NO_OFFER = np.array([(NOBODY, 0, 0, 0, 0)], OFFER)

type Choices = NDArray[Any]  # one that all agents share, or one for each


def worlds_seen(turn: Turn, offers: Offers, built_in: bool) -> list[World]:
    """What the agents of a wave see: one world that all share, or one for each."""
    if offers is NO_OFFER:
        return [World(turn, None, False)]
    length, generation = turn.parameters.genome_length, turn.wave.generation
    adaptive = _are_adaptive(offers, turn.evaluator).tolist()
    if built_in and len(offers) > 1:  # these rules never look at the demonstrator itself
        anyone = Demonstrator(OFFERED, 0, 0, length, 0, generation)
        good, stale = World(turn, anyone, True), World(turn, anyone, False)
        return [good if is_adaptive else stale for is_adaptive in adaptive]
    # Making a world takes longer than asking an agent, so pupils of one demonstrator share it.
    worlds, made = [], {}
    for key in zip(offers.tolist(), adaptive, strict=True):
        if key not in made:
            (row, ones, unknown, fitness, _), is_adaptive = key
            shown = Demonstrator(row, ones, unknown, length, fitness, generation)
            made[key] = World(turn, None if row == NOBODY else shown, is_adaptive)
        worlds.append(made[key])
    return worlds


def _are_adaptive(offers: Offers, evaluator: Evaluator) -> Flags:
    ones, unknown, landscape = offers["ones"].copy(), offers["unknown"].copy(), evaluator.landscape
    if landscape.is_adaptive is None:
        adaptive = evaluator.is_adaptive(ones, unknown, offers["pool_score"])
    else:
        adaptive = for_each_row(landscape.is_adaptive, ones, landscape.length).astype(bool)
        adaptive &= unknown == 0
    if landscape.parameters.copying_radius:  # only a neighbourhood can be empty
        adaptive &= offers["row"] != NOBODY
    return adaptive


def ask(agents: Sequence[Learner], worlds: Sequence[World], turn: Turn, built_in: bool) -> Choices:
    """Ask every agent how it learns."""
    world = worlds[0]
    if built_in and len(worlds) == 1:
        given = [agent.learn(world) for agent in agents]
        all_agree = given[-1] is given[0] and given.count(given[0]) == len(given)
        return _joined(given[:1] if all_agree else given)
    seen = zip(agents, worlds if len(worlds) > 1 else repeat(world), strict=False)
    if built_in:
        return _joined([agent.learn(world) for agent, world in seen])
    # The loop variable is `turn.agent`, which tells `world.trial` whose trial it is.
    answers: list[Any] = [turn.agent.learn(world) for turn.agent, world in seen]
    turn.agent = None
    try:
        choices = _joined(answers)
    except (AttributeError, TypeError, ValueError):
        i = next(i for i, answer in enumerate(answers) if not isinstance(answer, Action))
        problem = (
            f"must return Guess(), Imitate(...), Adopt(...) or Rest(), not {quote(answers[i])}."
        )
        raise error_in(agents[i].learn, problem) from None
    for i in np.flatnonzero(choices["mode"] == ADOPTING).tolist():
        if problem := turn.mismatch(agents[i]._row, answers[i].phenotype):
            raise error_in(agents[i].learn, f"adopts a phenotype that {problem}.")
    return choices


def _joined(answers: list[Action]) -> Choices:
    return np.frombuffer(b"".join([answer.packed for answer in answers]), CHOICE)


def carry_out(choices: Choices, offers: Offers, turn: Turn, stream: Stream) -> None:
    """Let the agents of a wave do what they chose, and give each its fitness."""
    p, population, rows = turn.parameters, turn.population, turn.wave.rows
    if turn.spent:
        population["own_trials"][list(turn.spent)] = list(turn.spent.values())
    guessers, limits, imitators = _note_choices(population, rows, choices, offers, p.trials)
    if len(guessers):
        turn.evaluator.guess(population, guessers, limits, stream)
    if len(imitators):
        _imitate(population, imitators, p.genome_length, p.fidelity, p.imitation_cost, stream)
    if turn.spent:
        lives = population[rows]
        population["trials"][rows] = np.minimum(p.trials, lives["trials"] + lives["own_trials"])
    turn.evaluator.evaluate(population, rows, stream)
    if p.plasticity_cost:
        _charge_plasticity(population, rows, np.power(1 - p.plasticity_cost, np.arange(65)))


@kernel
def _note_choices(
    population: Population, rows: Rows, choices: Choices, offers: Offers, trials: int
) -> tuple[Rows, Rows, Rows]:
    """Record each choice. Return the rows that guess, their limits, and the rows that imitate."""
    guessers, limits, imitators = np.empty_like(rows), np.empty_like(rows), np.empty_like(rows)
    guessing = imitating = 0
    for i, row in enumerate(rows):
        life, choice = population[row], choices[min(i, len(choices) - 1)]
        life.mode, life.demonstrator_generation = choice.mode, choice.generation
        if choice.mode == ADOPTING:
            life.mode, life.adopted = INDIVIDUAL, True
            life.trait_ones, life.trait_unknown = choice.ones, choice.unknown
        elif choice.row == OFFERED:
            life.demonstrator = offers[i].row
            life.shown_ones, life.shown_unknown = offers[i].ones, offers[i].unknown
        else:
            life.demonstrator = choice.row
            life.shown_ones, life.shown_unknown = choice.ones, choice.unknown
        # Every row is written and only some are counted, which leaves no branch to mispredict.
        guessers[guessing] = imitators[imitating] = row
        limits[guessing] = limit = min(choice.limit, trials - life.own_trials)
        can_learn = life.potential & (life.plastic != 0)
        guessing += can_learn & (limit > 0)
        imitating += can_learn & (life.demonstrator != NOBODY) & (choice.mode == SOCIAL)
    return guessers[:guessing], limits[:guessing], imitators[:imitating]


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


@kernel
def _charge_plasticity(population: Population, rows: Rows, share_kept: Floats) -> None:
    for row in rows:
        life = population[row]
        life.fitness *= share_kept[count_bits(life.plastic)]
