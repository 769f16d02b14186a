"""The ways to colour agents on the Hill and the Map. Each gives an agent a place in a palette."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Any, NotRequired

import numpy as np
from numpy.typing import NDArray

from baldwin_lab.declarations import Gene
from baldwin_lab.model.parameters.schema import Parameters, declared
from baldwin_lab.server.colours import COPY, DESCENDANT, GUESS, MUTED, UNLEARNED, Marker, marker
from baldwin_lab.server.run.engine.descent import Descent
from baldwin_lab.server.run.engine.learning import Way, ways_of
from baldwin_lab.server.run.engine.snapshot import (
    Flags,
    Integers,
    Snapshot,
)
from baldwin_lab.server.run.names import learner_title
from baldwin_lab.server.run.scenario import (
    has_target,
    highest_fitness,
    only_learns_from_genes,
)
from baldwin_lab.server.run.views.kinds import (
    RULE_MARKERS,
    RULE_OF_LEARNER,
    KindMarkers,
    inherited_rules,
)


class Swatch(Marker):
    label: NotRequired[str | None]  # in the key, if the run can have such agents
    waiting: NotRequired[str]  # its label in slow motion, before all have lived
    size: NotRequired[float]  # as a share of the usual width
    edge: NotRequired[str]  # around a dot whose own colour may be too pale


def _swatch(look: Marker, label: str | None) -> Swatch:
    return Swatch(colour=look["colour"], shape=look["shape"], hollow=look["hollow"], label=label)


type Palette = list[Swatch]
type Values = NDArray[Any]

WAY_COLOURS = {Way.UNLEARNED: UNLEARNED, Way.GUESSED: GUESS, Way.COPIED: COPY}
# Steps of the colour map viridis, reversed, as Matplotlib gives them.
VIRIDIS = """
    #e5e419 #cae11f #addc30 #90d743 #77d153 #5ec962 #48c16e #35b779
    #28ae80 #20a486 #1f9a8a #21918c #24868e #287c8e #2c728e #31688e
    #365d8d #3b528b #404688 #443983 #472d7b #481f70 #471063 #440154
"""
# A higher value is darker, and also larger.
RAMP: Palette = [
    {"colour": colour, "shape": "circle", "hollow": False, "size": round(size, 2)}
    for colour, size in zip(VIRIDIS.split(), np.linspace(0.45, 1, 24).tolist(), strict=True)
]
for _pale in RAMP[:11]:
    _pale["edge"] = MUTED
CROWD_SIZE = 0.7  # of the many agents of whom there is nothing to say, so that the others stand out
DESCENT: Palette = [
    _swatch(marker(UNLEARNED), "not a descendant") | {"hollow": True, "size": CROWD_SIZE},
    _swatch(marker(DESCENDANT), "descendant with none of its genes") | {"hollow": True},
    _swatch(marker(DESCENDANT), "has genes from it"),
]
RULE_LABELS = ("never copies", "copies if it works", "copies if it fails", "always copies")


@dataclass(frozen=True)
class Colouring:
    title: str
    palette: Palette
    values: Callable[[Snapshot], Values]  # places in the palette, or numbers for the ramp
    ends: tuple[float, float] | None = None  # of the ramp, if they are known beforehand
    graded_hill_palette: Palette | None = None  # if it differs

    def apply(self, snapshots: list[Snapshot]) -> tuple[list[Values], list[float] | None]:
        """Each agent's place in the palette, and the values at the two ends of a ramp."""
        values = [self.values(snapshot) for snapshot in snapshots]
        if self.palette[0] is not RAMP[0]:
            return values, None
        everyone = np.concatenate(values)
        known = everyone[~np.isnan(everyone)]
        low, high = self.ends or ((known.min(), known.max()) if len(known) else (0, 1))
        ends = [float(f"{end:.3g}") for end in (low, high)]
        return [_on_ramp(each, low, high) for each in values], ends


def _on_ramp(values: Values, low: float, high: float) -> Values:
    """An agent without a value gets the place after the ramp."""
    steps = len(RAMP)
    places = np.floor((values - low) / (high - low or 1) * steps).clip(0, steps - 1)
    return np.asarray(np.nan_to_num(places, nan=steps))


def colourings(populations: list[Parameters]) -> dict[str, Colouring]:
    has_rivals = any(len(p.learners) > 1 for p in populations)
    has_rules = any(inherited_rules(each) for p in populations for each in p.learners.values())
    found = {
        "success": _by_success(populations),
        "learner": _by_kind("learner", populations, by_rule=has_rules and not has_rivals),
    }
    if has_rules and has_rivals:
        found["rule"] = _by_kind("rule for copying", populations, by_rule=True)
    found["fitness"] = _by_fitness(populations)
    if not only_learns_from_genes(populations):
        found["plastic"] = Colouring("share of ?", RAMP, _share_open, (0, 1))
    if any(p.learnable == "all" for p in populations):
        found["learned"] = Colouring("share of loci changed", RAMP, _share_changed, (0, 1))
    genes = {name: gene for p in populations for name, gene in p.genes.items()}
    for name, gene in genes.items():
        found[f"gene:{name}"] = _by_gene(name, gene, populations)
    return found


# By success


def success_places(ways: Integers, succeeded: Flags) -> Integers:
    """Each way has two places in the palette: for failure, and next to it for success."""
    return np.asarray(2 * ways + succeeded)


def success(snapshot: Snapshot) -> Integers:
    return success_places(ways_of(snapshot), snapshot.succeeded)


def _by_success(populations: list[Parameters]) -> Colouring:
    occurs = {
        Way.UNLEARNED: True,
        Way.GUESSED: any(p.guesses or p.refines for p in populations),  # with nobody to copy
        Way.COPIED: any(p.copies for p in populations),
    }
    ways = _GRADED_WAYS | (_WITH_REFINERS if any(p.refines for p in populations) else {})
    labels = _needle_labels(populations) if has_target(populations[0]) else _GRADED_LABELS
    palette: Palette = []
    on_hill: Palette = []
    for way, colour in WAY_COLOURS.items():
        failed, succeeded, waiting = labels[way]
        palette += [
            _swatch(marker(colour), failed) | {"waiting": waiting, "hollow": True},
            _swatch(marker(colour), succeeded),
        ]
        # On a graded Hill a dot's height shows its success, so its colour need not.
        on_hill += [_swatch(marker(colour), ways[way]) for _ in range(2)]
        if not occurs[way]:
            for swatch in (*palette[-2:], *on_hill[-2:]):
                swatch["label"] = None
    palette[0]["size"] = CROWD_SIZE
    return Colouring("success", palette, success, graded_hill_palette=on_hill)


# For each way, the labels of one that failed, one that succeeded, and one that has yet to live.
type Labels = dict[Way, tuple[str, str, str]]

_GRADED_WAYS = {
    Way.UNLEARNED: "nothing learned",
    Way.GUESSED: "after guessing",
    Way.COPIED: "after copying",
}
_WITH_REFINERS = {Way.COPIED: "after copying or refining"}
_GRADED_LABELS: Labels = {
    way: (
        f"{words}, below the mean fitness",
        f"{words}, at or above it",
        f"{who}, waiting or below the mean fitness",
    )
    for (way, words), who in zip(
        _GRADED_WAYS.items(), ("nothing learned", "guesser", "copier"), strict=True
    )
}


def _needle_labels(populations: list[Parameters]) -> Labels:
    learning = [p for p in populations if p.learns]
    learners = [each for p in learning for each in p.learners.values()]
    failed = "a wrong gene: cannot learn" if learning else "a wrong gene"
    if any(each.can_copy or each.can_inspect or not each.can_learn for each in learners):
        failed = "cannot or does not learn"
    hit = "born right" if all(each.can_learn for each in learners) else "hit without learning"
    return {
        Way.UNLEARNED: (failed, hit, failed),
        Way.GUESSED: ("guessed, no hit", "hit by guessing", "guesser, no hit yet"),
        Way.COPIED: ("copied, no hit", "hit by copying", "copier, no hit yet"),
    }


# By descent


def with_descent(palette: Palette | None) -> Palette:
    """A population in which nobody is traced stays coloured by success."""
    return [*(palette or []), *DESCENT]


def descent_places(descent: Descent) -> Integers:
    first = 2 * len(Way)
    return np.asarray(first + descent.descends + descent.loci.any(axis=1))


# By what an agent is


def _by_fitness(populations: list[Parameters]) -> Colouring:
    highest = highest_fitness(populations)
    ends = (0, highest) if highest else None
    return Colouring("fitness", RAMP, lambda snapshot: snapshot.lives.fitness, ends)


def _share_open(snapshot: Snapshot) -> Values:
    return snapshot.lives.open_counts / snapshot.lives.length


def _share_changed(snapshot: Snapshot) -> Values:
    return np.asarray((snapshot.lives.genotypes != snapshot.lives.phenotypes).mean(axis=1))


def _by_kind(title: str, populations: list[Parameters], by_rule: bool) -> Colouring:
    """By an agent's learner. With `by_rule`, by its rule for copying, if it has one."""
    markers = KindMarkers(populations).learners
    learners = {name: each for p in populations for name, each in p.learners.items()}

    def swatch(name: str, strategy: int) -> Swatch:
        rules = inherited_rules(learners[name])
        if not by_rule or not (rules or name in RULE_OF_LEARNER):
            return _swatch(markers[name], learner_title(name))
        rule = strategy if strategy in rules else (rules or [RULE_OF_LEARNER[name]])[0]
        return _swatch(RULE_MARKERS[rule], RULE_LABELS[rule])

    # For each learner, the place in the palette for each value of the strategy gene.
    palette: Palette = []
    places: dict[str, list[int]] = {name: [] for name in learners}
    for name, strategy in product(learners, range(len(RULE_LABELS))):
        each = swatch(name, strategy)
        if each not in palette:
            palette.append(each)
        places[name].append(palette.index(each))

    def values(snapshot: Snapshot) -> Values:
        table = np.array([places[name] for name in snapshot.parameters.learners])
        return np.asarray(table[snapshot.lives.learners, snapshot.lives.strategies])

    return Colouring(title, palette, values)


def _by_gene(name: str, gene: Gene, populations: list[Parameters]) -> Colouring:
    def bearers(p: Parameters) -> list[bool]:
        return [name in declared([learner], Gene) for learner in p.learners.values()]

    def values(snapshot: Snapshot) -> Values:
        has_it = np.array(bearers(snapshot.parameters))[snapshot.lives.learners]
        return np.where(has_it, snapshot.genes.get(name, np.nan), np.nan)

    label = None if all(all(bearers(p)) for p in populations) else f"has no {name}"
    ends = (gene.low, gene.high) if 0 < gene.high - gene.low < np.inf else None
    without = _swatch(marker(UNLEARNED), label) | {"hollow": True}
    return Colouring(name, [*RAMP, without], values, ends)
