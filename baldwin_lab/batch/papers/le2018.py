"""Le, O'Neill and Brabazon 2018, Adaptive Advantage of Learning Strategies."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from baldwin_lab.batch.analysis.intervals import Array
from baldwin_lab.batch.papers.claims import Case, claim, mean_where
from baldwin_lab.batch.papers.paper import PER_LOCUS, Paper, Reading
from baldwin_lab.batch.papers.runs import Runs

LEARNERS = ["individual", "mixed", "strategic"]
INTERVALS = [5, 10, 20]
MAGNITUDES = [0.05, 0.075, 0.1]
EASIEST = "interval 20, magnitude 0.05"

SWEEP = {
    "title": "Le, O'Neill and Brabazon 2018",
    "preset": "le2018",
    "runs": 200,  # the paper gives no number, and the outcomes are widely spread
    "plot": ["mean_fitness"],
    "vary": {"learner": LEARNERS, "change_interval": INTERVALS, "change_magnitude": MAGNITUDES},
}


def worlds(runs: Runs) -> Iterator[tuple[str, Runs]]:
    for interval, magnitude in product(INTERVALS, MAGNITUDES):
        world = runs.where(change_interval=interval, change_magnitude=magnitude)
        yield f"interval {interval}, magnitude {magnitude}", world


def fitness(world: Runs, learner: str) -> Array:
    return world.where(learner=learner)["mean_fitness"]


def lead(world: Runs, first: str, second: str) -> Array:
    return fitness(world, first) - fitness(world, second)


@claim(
    "Fitness drops when the world changes, in every population and world.",
    "Mean fitness in a generation where the target moved, minus that of the generation before, "
    "averaged within each run.",
)
def fitness_drops(runs: Runs) -> Iterator[Case]:
    for learner, (name, world) in product(LEARNERS, worlds(runs)):
        moved = world.where(learner=learner)["changed"][:, 1:] == 1
        steps = np.diff(fitness(world, learner), axis=1)
        yield Case(f"{learner}, {name}", mean_where(steps, moved), below=0)


@claim(
    "Harder worlds give lower fitness.",
    "Mean fitness over all generations, at the hard end of one axis of the grid minus its easy "
    "end, averaged over the other axis.",
)
def harder_is_lower(runs: Runs) -> Iterator[Case]:
    for learner in LEARNERS:
        means = [fitness(world, learner).mean(axis=1) for _, world in worlds(runs)]
        grid = np.reshape(means, (len(INTERVALS), len(MAGNITUDES), -1))
        faster, larger = grid[0] - grid[-1], grid[:, -1] - grid[:, 0]
        yield Case(f"{learner}, interval 5 minus 20", faster.mean(axis=0), below=0)
        yield Case(f"{learner}, magnitude 0.1 minus 0.05", larger.mean(axis=0), below=0)


@claim(
    "Individual learners beat the mixed population in all nine worlds.",
    "Mean fitness over all generations, individual minus mixed.",
)
def individual_beats_mixed(runs: Runs) -> Iterator[Case]:
    for name, world in worlds(runs):
        yield Case(name, lead(world, "individual", "mixed").mean(axis=1), above=0)


@claim(
    "Strategic learners beat both others in all nine worlds.",
    "Mean fitness over all generations, strategic minus the other.",
)
def strategic_beats_both(runs: Runs) -> Iterator[Case]:
    for other, (name, world) in product(["individual", "mixed"], worlds(runs)):
        yield Case(f"over {other}, {name}", lead(world, "strategic", other).mean(axis=1), above=0)


@claim(
    "The mixed population leads the individual learners early on.",
    "Mean fitness from generation 1 until the first change, mixed minus individual. Until then "
    "the magnitude plays no part.",
)
def mixed_leads_early(runs: Runs) -> Iterator[Case]:
    for interval in INTERVALS:
        world = runs.where(change_interval=interval, change_magnitude=MAGNITUDES[0])
        early = lead(world, "mixed", "individual")[:, 1:interval]
        yield Case(f"interval {interval}", early.mean(axis=1), above=0)


@claim(
    "In the mixed population the asocial gene dies out, in most runs.",
    "The share of runs in which no agent carries it in generation 50.",
)
def asocial_gene_dies(runs: Runs) -> Iterator[Case]:
    for name, world in worlds(runs):
        yield Case(name, world.where(learner="mixed")["social_gene"][:, -1] == 1, above=0.5)


@claim(
    "The mixed population ends near 1 in all but the easiest world.",
    "Mean fitness in generation 50.",
)
def mixed_ends_near_one(runs: Runs) -> Iterator[Case]:
    for name, world in worlds(runs):
        if name != EASIEST:
            yield Case(name, fitness(world, "mixed")[:, -1], below=2)


@claim(
    "The mixed population ends at about 2.5 in the easiest world.",
    "Mean fitness in generation 50.",
)
def mixed_ends_low_when_easy(runs: Runs) -> Iterator[Case]:
    yield Case(EASIEST, fitness(dict(worlds(runs))[EASIEST], "mixed")[:, -1], 1.5, 3.5)


@claim(
    "Strategic agents turn asocial at a change, and social in between.",
    "The share of asocial learners minus that of social ones, in generations where the target "
    "moved, and in the other generations after the founders.",
)
def strategic_agents_switch(runs: Runs) -> Iterator[Case]:
    for name, world in worlds(runs):
        strategic = world.where(learner="strategic")
        excess = (strategic["asocial_learners"] - strategic["social_learners"])[:, 1:]
        moved = strategic["changed"][:, 1:] == 1
        yield Case(f"at a change, {name}", mean_where(excess, moved), above=0)
        yield Case(f"in between, {name}", mean_where(excess, ~moved), below=0)


PAPER = Paper(
    "le2018",
    "Le, O'Neill and Brabazon 2018",
    SWEEP,
    [
        fitness_drops,
        harder_is_lower,
        individual_beats_mixed,
        strategic_beats_both,
        mixed_leads_early,
        asocial_gene_dies,
        mixed_ends_near_one,
        mixed_ends_low_when_easy,
        strategic_agents_switch,
    ],
    [
        PER_LOCUS,
        Reading("uniform-crossover", "Uniform crossover", {"crossover": "uniform"}),
        *(
            Reading(f"imitation-cost-{cost}", f"Imitation cost {cost}", {"imitation_cost": cost})
            for cost in (0, 10, 100)
        ),
    ],
)
