"""Curran, O'Riordan and Sorensen 2007, Evolutionary and Lifetime Learning in Varying NK
Fitness Landscape Changing Environments."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from baldwin_lab.batch.analysis.intervals import Array
from baldwin_lab.batch.papers.claims import Case, claim, mean_where
from baldwin_lab.batch.papers.paper import PER_LOCUS, Paper, Reading
from baldwin_lab.batch.papers.runs import Runs

POPULATIONS = {
    "no learning": {"learner": "none"},
    "10 guesses": {"trials": 10},
    "30 guesses": {"trials": 30},
}
BASELINE, *LEARNERS = POPULATIONS
WORLDS = ["rising", "falling", "wave"]
SLOW_WORLDS = WORLDS[:2]
HIGH_K = 15  # generations 75 to 119, the peak that the paper points to
END_K = 2
LOW_K = 4
WINDOW = 5  # generations on each side of a change

SWEEP = {
    "title": "Curran, O'Riordan and Sorensen 2007",
    "runs": 20,
    "treatments": POPULATIONS,
    "vary": {"preset": [f"curran2007-{world}" for world in WORLDS]},
}


def pick(runs: Runs, world: str, population: str) -> Runs:
    return runs.where(preset=f"curran2007-{world}", treatment=population)


def gap(runs: Runs, world: str, learners: str, statistic: str) -> Array:
    ahead, behind = (pick(runs, world, name)[statistic] for name in (learners, BASELINE))
    return ahead - behind


def jump(population: Runs) -> Array:
    diversity = population["diversity"]
    changes = np.flatnonzero(population["changed"][0])
    jumps = [diversity[:, g : g + WINDOW] - diversity[:, g - WINDOW : g] for g in changes]
    return np.asarray(np.mean(jumps, axis=(0, 2)))


@claim(
    "Learners are fitter than non-learners in all three environments.",
    "Mean fitness over all generations, learners minus non-learners.",
)
def learners_are_fitter(runs: Runs) -> Iterator[Case]:
    for world, learners in product(WORLDS, LEARNERS):
        values = gap(runs, world, learners, "mean_fitness").mean(axis=1)
        yield Case(f"{world}, {learners}", values, above=0)


@claim(
    "Learners are more diverse than non-learners in all three environments.",
    "Diversity over all generations, learners minus non-learners.",
)
def learners_are_more_diverse(runs: Runs) -> Iterator[Case]:
    for world, learners in product(WORLDS, LEARNERS):
        values = gap(runs, world, learners, "diversity").mean(axis=1)
        yield Case(f"{world}, {learners}", values, above=0)


@claim(
    "Diversity jumps after a change.",
    "Diversity in the first five generations of a new landscape minus the last five of the old, "
    "where changes are 50 generations apart.",
)
def diversity_jumps(runs: Runs) -> Iterator[Case]:
    for world, population in product(SLOW_WORLDS, POPULATIONS):
        yield Case(f"{world}, {population}", jump(pick(runs, world, population)), above=0)


@claim("Diversity jumps more for learners.", "That jump, learners minus non-learners.")
def learners_jump_more(runs: Runs) -> Iterator[Case]:
    for world, learners in product(SLOW_WORLDS, LEARNERS):
        values = jump(pick(runs, world, learners)) - jump(pick(runs, world, BASELINE))
        yield Case(f"{world}, {learners}", values, above=0)


@claim(
    "In the wave, the learners' lead is widest when K is high.",
    "Their lead in mean fitness while K is 15 or more, minus their lead while K is lower.",
)
def lead_is_widest_at_the_peak(runs: Runs) -> Iterator[Case]:
    for learners in LEARNERS:
        k = pick(runs, "wave", learners)["current_k"]
        lead = gap(runs, "wave", learners, "mean_fitness")
        peak = mean_where(lead, k >= HIGH_K)
        for name, lower in {"0 to 2": k <= END_K, "3 to 14": (k > END_K) & (k < HIGH_K)}.items():
            yield Case(f"{learners}, against K of {name}", peak - mean_where(lead, lower), above=0)


@claim(
    "In the wave, learners have no lead at the start and at the end.",
    "Mean fitness while K is 2 or less, learners minus non-learners. Within 0.01 counts as none.",
)
def no_lead_at_the_ends(runs: Runs) -> Iterator[Case]:
    for learners in LEARNERS:
        wave = pick(runs, "wave", learners)
        easy, early = wave["current_k"] <= END_K, wave["generation"] < 100
        lead = gap(runs, "wave", learners, "mean_fitness")
        yield Case(f"{learners}, start", mean_where(lead, easy & early), -0.01, 0.01)
        yield Case(f"{learners}, end", mean_where(lead, easy & ~early), -0.01, 0.01)


@claim(
    "In the wave, the drops in fitness are deepest when K is low.",
    "The fall in mean fitness at a change to a K of 4 or less, minus that at a change to a K of "
    "15 or more.",
)
def drops_are_deepest_when_easy(runs: Runs) -> Iterator[Case]:
    for population in POPULATIONS:
        wave = pick(runs, "wave", population)
        falls = -np.diff(wave["mean_fitness"], axis=1)
        changed, k = wave["changed"][:, 1:] == 1, wave["current_k"][:, 1:]
        easy, hard = (mean_where(falls, changed & when) for when in (k <= LOW_K, k >= HIGH_K))
        yield Case(population, easy - hard, above=0)


PAPER = Paper(
    "curran2007",
    "Curran, O'Riordan and Sorensen 2007",
    SWEEP,
    [
        learners_are_fitter,
        learners_are_more_diverse,
        diversity_jumps,
        learners_jump_more,
        lead_is_widest_at_the_peak,
        no_lead_at_the_ends,
        drops_are_deepest_when_easy,
    ],
    [
        PER_LOCUS,
        Reading(
            "prose-diversity", "Diversity as in the prose", {}, {"diversity": "pairwise_distance"}
        ),
    ],
)
