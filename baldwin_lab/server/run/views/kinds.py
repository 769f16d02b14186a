"""The marker of each rule, learner and population of a run. Every view and chart asks here."""

import colorsys
from collections.abc import Iterator
from itertools import chain, cycle, product

from baldwin_lab.agents.learner import ALWAYS, IF_ADAPTIVE, IF_NOT_ADAPTIVE, NEVER, Learner
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.server.colours import (
    BLACK,
    COPY,
    GREEN,
    GUESS,
    MORE_SHAPES,
    SPARE,
    UNLEARNED,
    Marker,
    marker,
)

# One that never copies is a guesser, and one that always copies is a copier.
RULE_MARKERS = {
    NEVER: marker(GUESS),
    ALWAYS: marker(COPY),
    IF_ADAPTIVE: marker(GREEN),
    IF_NOT_ADAPTIVE: marker(BLACK),
}
RULE_OF_LEARNER = {"individual": NEVER, "social": ALWAYS, "strategic": IF_ADAPTIVE}
GOLDEN_TURN = 0.382  # of the circle of hues, which no number of such turns comes back to


def inherited_rules(learner: type[Learner]) -> list[int]:
    """The values of the strategy gene, if a learner's bearers can differ in it."""
    rules = list(RULE_MARKERS if learner.strategy_mutates else learner.founder_strategies)
    return rules if len(rules) > 1 else []


class KindMarkers:
    """No marker is given out twice, so two kinds have the same one only if they behave alike.

    A population has the marker of its learner, unless it has rivals or another is of the same kind.
    """

    def __init__(self, populations: list[Parameters]) -> None:
        learners = {name: each for p in populations for name, each in p.learners.items()}
        self.learners = {"none": marker(UNLEARNED)}
        self.learners |= {name: RULE_MARKERS[rule] for name, rule in RULE_OF_LEARNER.items()}

        taken = [self.learners.get(name) for name in learners]
        for learner in learners.values():
            taken += [RULE_MARKERS[rule] for rule in inherited_rules(learner)]
        if marker(COPY) not in taken:  # then refiners are the only built-in copiers
            self.learners["refining"] = marker(COPY)
        spare = chain(map(marker, SPARE), _more_markers())
        self._free = (each for each in spare if each not in taken)

        # The first spare colours are the easiest to tell apart, so the order matters.
        for name in (name for p in populations if p.rivals for name in p.learners):
            self._of_learner(name)
        self.populations = [self._of_population(p, populations) for p in populations]
        for name in learners:
            self._of_learner(name)

    def _of_population(self, p: Parameters, populations: list[Parameters]) -> Marker:
        name, *rivals = p.learners
        has_twin = sum(list(each.learners) == [name] for each in populations) > 1
        return next(self._free) if rivals or has_twin else self._of_learner(name)

    def _of_learner(self, name: str) -> Marker:
        if name not in self.learners:
            self.learners[name] = next(self._free)
        return self.learners[name]


def _more_markers() -> Iterator[Marker]:
    """For a run with very many rivals. The colours never come round again, but the shapes do."""
    looks = cycle(product((False, True), MORE_SHAPES))
    for turn, (hollow, shape) in enumerate(looks):
        channels = colorsys.hsv_to_rgb((0.2 + turn * GOLDEN_TURN) % 1, 0.85, 0.55)
        colour = "#" + "".join(f"{round(255 * channel):02X}" for channel in channels)
        yield {"colour": colour, "shape": shape, "hollow": hollow}
