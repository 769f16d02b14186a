"""Which live charts a scenario gets, and the lines in each."""

from typing import Any

from baldwin_lab.batch.plots.colours import BLUE, GREEN, PINK, VERMILION
from baldwin_lab.model.parameters.schema import COPYING, Parameters

YELLOW = "#B58900"  # darker than Okabe and Ito's, to show on white
INK, GREY = "#1d2733", "#7a8491"
POPULATION_COLOURS = (BLUE, VERMILION, INK)


def _chart(title: str, top: float | None, *lines: tuple[str, str, str]) -> dict[str, Any]:
    return {
        "title": title,
        "top": top,  # None fits the axis to the data
        "lines": [dict(zip(("column", "label", "colour"), line, strict=True)) for line in lines],
    }


def charts(populations: list[Parameters]) -> dict[str, dict[str, Any]]:
    world = populations[0]
    needle = world.landscape == "needle"
    fitness = [("mean_fitness", "after learning", BLUE), ("innate_fitness", "innate", VERMILION)]
    if all(p.learner == "none" for p in populations):  # all their fitness is innate
        fitness = [("mean_fitness", "without learning", BLUE)]
    alleles = [("plastic_alleles", "plastic ?", YELLOW)]
    if needle:
        alleles += [("correct_alleles", "right", BLUE), ("incorrect_alleles", "wrong", VERMILION)]
    learners = [("asocial_learners", "asocial (guess)", GREEN)]
    if any(COPYING.holds(p) for p in populations):
        learners.append(("social_learners", "social (copy)", PINK))
    if any(p.learner == "mixed" for p in populations):
        learners.append(("social_gene", "social gene", GREY))

    found = {
        "fitness": _chart("Mean fitness", world.genome_length if needle else None, *fitness),
        "alleles": _chart("Share of alleles", 1, *alleles),
    }
    if needle or len(learners) > 1:  # otherwise every learner guesses, and the line is flat
        found["learners"] = _chart("Share who learn", 1, *learners)
    if any(p.learner == "evolving" for p in populations):
        found["rules"] = _chart(
            "Share who copy…",
            1,
            ("rule_if_adaptive", "if it works", BLUE),
            ("rule_always", "always", PINK),
            ("rule_never", "never", GREEN),
            ("rule_if_not_adaptive", "if it fails", VERMILION),
        )
    found["diversity"] = _chart("Diversity", None, ("diversity", "of phenotypes", INK))
    if world.landscape == "nk":
        found["k"] = _chart("Ruggedness", world.genome_length - 1, ("current_k", "K", INK))
        found["k"]["shared"] = True  # one line serves all the populations
    return found
