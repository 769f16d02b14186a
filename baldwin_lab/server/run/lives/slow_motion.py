"""One generation in four beats, told from what the run recorded."""

from typing import Literal, TypedDict

import numpy as np

from baldwin_lab.agents.actions import MAJORITY, NOBODY
from baldwin_lab.batch.analysis.intervals import percentage
from baldwin_lab.server.run.encoding import Encoded, encode, encode_roughly
from baldwin_lab.server.run.engine.learning import (
    Learning,
    Way,
    climbers,
    learning_of,
    ways_intended,
    ways_of,
)
from baldwin_lab.server.run.engine.snapshot import (
    Integers,
    Lives,
    Snapshot,
    World,
)
from baldwin_lab.server.run.views.colouring import success, success_places
from baldwin_lab.server.run.views.hill import HillPicture, hill_of
from baldwin_lab.server.run.views.pictures import summary, world_title
from baldwin_lab.server.run.wording import count, listed


class Beat(TypedDict):
    name: Literal["born", "change", "learn", "parents"]
    title: str
    sentence: str


class SlowPopulation(TypedDict):
    hill: HillPicture
    before: HillPicture | None  # in the world that they were born into, if it has changed
    bornColours: Encoded
    waitingColours: Encoded
    livedColours: Encoded
    trials: Encoded  # on which each one's learning ends
    firstTrials: Encoded  # on which it first moves, which is earlier if it climbs from there
    waves: Encoded
    demonstrators: Encoded  # a row, or below 0 if there is no line to draw
    peers: bool  # whether those are rows of this generation
    shownX: Encoded  # where its demonstrator stood on the Hill
    shownY: Encoded
    children: Encoded | None
    summaries: dict[str, str]  # by beat


class SlowMotion(TypedDict):
    generation: int
    oldTarget: str | None
    oldWorld: str
    trials: int
    waves: int
    beats: list[Beat]
    populations: list[SlowPopulation]


def slow_motion(now: list[Snapshot], following: list[Snapshot] | None) -> SlowMotion:
    """`following` is the next generation, which says who became parents."""
    first = now[0]
    old_world = first.previous_world or first.world
    change = "The world changes" if first.changed else "The world stays"
    return {
        "generation": first.generation,
        "oldTarget": old_world.target,
        "oldWorld": world_title(old_world),
        "trials": max(
            (each.parameters.trials for each in now if each.parameters.learns), default=0
        ),
        "waves": 1 + max(int(each.lives.waves.max()) for each in now),
        "beats": [
            {"name": "born", "title": "Born", "sentence": _born(now) + _arrivals(now)},
            {"name": "change", "title": change, "sentence": _change(first)},
            {"name": "learn", "title": "Learn", "sentence": _learn(now)},
            {"name": "parents", "title": "Chosen as parents", "sentence": _parents(now, following)},
        ],
        "populations": [
            _population(each, following[place].lives if following else None)
            for place, each in enumerate(now)
        ],
    }


def _born(now: list[Snapshot]) -> str:
    if now[0].generation == 0:
        genes = "the genes that you gave" if now[0].parameters.founders else "genes drawn at random"
        return f"The founders are born, with {genes}."
    start = f"Generation {now[0].generation} is born, with its parents’ genes"
    lamarckian = [each.parameters.inheritance == "lamarckian" for each in now]
    if any(lamarckian):
        where = "" if all(lamarckian) else ", where inheritance is Lamarckian,"
        return f"{start} and{where} what they learned."
    learns = any(each.parameters.learns for each in now)
    return f"{start} and nothing that they learned." if learns else f"{start}."


def _arrivals(now: list[Snapshot]) -> str:
    return " Some of the newborns become rivals." if any(each.arrivals for each in now) else ""


def _change(snapshot: Snapshot) -> str:
    if not (snapshot.changed and snapshot.last_change):
        return "The world does not change in this generation."
    if flipped := [str(locus + 1) for locus in snapshot.last_change["flipped"]]:
        where = f"locus {flipped[0]}" if len(flipped) == 1 else f"loci {listed(flipped)}"
        return f"The target flips at {where}, so genes that were right there are now wrong."
    return "The hills are drawn anew, so the same genes now stand somewhere else."


def _learn(now: list[Snapshot]) -> str:
    parts = [part for part in (_guessers(now), _copiers(now), _refiners(now)) if part]
    return f"{'; '.join(parts).capitalize()}." if parts else "Nobody learns in this generation."


def _guessers(now: list[Snapshot]) -> str:
    guessing = [each for each in now if (ways_of(each) == Way.GUESSED).any()]
    if not guessing:
        return ""
    if now[0].world.target:
        return "each guesser lights up on the trial that hits"
    if all(each.parameters.learnable == "all" for each in guessing):
        return "each guesser climbs from its place at birth, until the trial of its last gain"
    if all(climbers(each)[ways_of(each) == Way.GUESSED].all() for each in guessing):
        return "those who learn alone make one guess, and climb from it"
    return "each guesser lights up on the trial whose result it keeps"


def _copiers(now: list[Snapshot]) -> str:
    learning = np.concatenate([learning_of(each) for each in now])
    copied = learning == Learning.COPIED
    if not copied.any():
        if (learning == Learning.NOTHING_TO_COPY).any():
            return "copiers find nothing to copy"
        return "copiers have nobody to copy" if (learning == Learning.NOBODY_TO_COPY).any() else ""
    shown = np.concatenate([each.lives.demonstrators for each in now])[copied]
    trials = np.unique(np.concatenate([each.lives.trials for each in now])[copied])
    what = "copy the majority" if (shown == MAJORITY).all() else "learn"
    when = "once they have paid their trials"
    if len(trials) == 1:
        when = f"on trial {trials[0]:,}" if trials[0] else "at once"
    line = ", with lines to whom they copy" if (shown >= 0).any() else ""
    return f"copiers {what} {when}{line}"


def _refiners(now: list[Snapshot]) -> str:
    if not any((learning_of(each) == Learning.REFINED).any() for each in now):
        return ""
    return "refiners first copy, and then climb from the copy"


def _parents(now: list[Snapshot], following: list[Snapshot] | None) -> str:
    payoffs = any(each.parameters.has_payoff for each in now)
    return ("Payoffs now set the fitness. " if payoffs else "") + _draw(following)


def _draw(following: list[Snapshot] | None) -> str:
    if following is None:
        return "This is the last generation, so no parents are chosen."
    # A selection of the user's own need not favour the fit.
    known = all(isinstance(each.parameters.selection, str) for each in following)
    rule = ", the fitter more often" if known else ""
    return f"Parents are drawn by lot{rule}: a larger dot has more children."


def _population(snapshot: Snapshot, following: Lives | None) -> SlowPopulation:
    lives, hill = snapshot.lives, hill_of(snapshot)
    old_world = snapshot.previous_world or snapshot.world
    born = _colours_before_learning(snapshot, old_world)
    waiting = _colours_before_learning(snapshot, snapshot.world)
    before = hill_of(snapshot, old_world).picture(with_birth=True) if snapshot.changed else None

    peers = snapshot.parameters.transmission == "horizontal"
    pool = lives if peers else snapshot.previous_lives or lives
    pool_generation = snapshot.generation if peers else snapshot.generation - 1
    has_line = (ways_of(snapshot) == Way.COPIED) & (lives.demonstrators >= 0)
    has_line &= lives.demonstrator_generations == pool_generation
    demonstrators = np.where(has_line, lives.demonstrators, NOBODY)
    return {
        "hill": hill.picture(with_birth=True),
        "before": before,
        "bornColours": encode(born),
        "waitingColours": encode(waiting),
        "livedColours": encode(success(snapshot)),
        "trials": encode(lives.trials, "int32"),
        "firstTrials": encode(_first_trials(snapshot), "int32"),
        "waves": encode(lives.waves),
        "demonstrators": encode(demonstrators, "int32"),
        "peers": peers,
        "shownX": encode(hill.across(pool)[demonstrators]),
        "shownY": encode_roughly(hill.up(pool)[demonstrators]),
        "children": encode(_count_children(following), "uint16") if following else None,
        "summaries": {
            "born": _can_learn(born),
            "change": _can_learn(waiting),
            "parents": _share_of_parents(snapshot, following) if following else summary(snapshot),
        },
    }


def _first_trials(snapshot: Snapshot) -> Integers:
    """A climb begins with a copy, or else with one trial. Other learning shows when it ends."""
    lives, copied = snapshot.lives, ways_of(snapshot) == Way.COPIED
    climb_begins = lives.own_trials + np.where(copied, snapshot.parameters.imitation_cost, 1)
    return np.where(climbers(snapshot), np.minimum(climb_begins, lives.trials), lives.trials)


def _colours_before_learning(snapshot: Snapshot, world: World) -> Integers:
    lives = snapshot.lives
    potential, born_right = lives.potential, np.zeros(len(lives), np.bool_)
    if world.target:
        right = lives.right_counts(world)
        potential, born_right = right + lives.open_counts == lives.length, right == lives.length
    return success_places(ways_intended(snapshot, potential), born_right)


def _can_learn(colours: Integers) -> str:
    learners = int((colours // 2 != Way.UNLEARNED).sum())
    return f"{learners:,} of {len(colours):,} try to learn"


def _count_children(following: Lives) -> Integers:
    first, second = following.first_parents, following.second_parents
    parents = np.concatenate([first, second[second != first]])
    return np.bincount(parents, minlength=len(following))


def _share_of_parents(snapshot: Snapshot, following: Lives) -> str:
    """What the successful got, beside what an even draw would give them."""
    won = snapshot.succeeded
    drawn = np.concatenate([following.first_parents, following.second_parents])
    if won.all() or not won.any():
        return f"{count(len(np.unique(drawn)), 'agent')} became parents"
    who = "who hit" if snapshot.world.target else "with at least the mean fitness"
    of_all, of_parents = percentage(won.mean()), percentage(won[drawn].mean())
    return f"the {of_all} {who} are {of_parents} of the parents drawn"
