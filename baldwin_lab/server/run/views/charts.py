"""Which live charts a scenario gets, the lines in each, and what they mean."""

from typing import NotRequired, TypedDict

from baldwin_lab.agents.learner import ALWAYS, IF_ADAPTIVE, IF_NOT_ADAPTIVE, NEVER, STRATEGIES
from baldwin_lab.model.columns import COLUMNS, columns_of
from baldwin_lab.model.parameters.schema import Parameters
from baldwin_lab.server.colours import (
    COPY,
    GUESS,
    OPEN,
    OPEN_EDGE,
    RIGHT,
    UNLEARNED,
    WORLD_CHANGE,
    WRONG,
    Marker,
    marker,
)
from baldwin_lab.server.run.engine.records import MEAN_SCORE
from baldwin_lab.server.run.names import learner_title
from baldwin_lab.server.run.scenario import (
    has_target,
    highest_fitness,
    only_learns_from_genes,
)
from baldwin_lab.server.run.views.kinds import RULE_MARKERS, KindMarkers

DASHED = [7, 4]


class Line(TypedDict):
    column: str
    label: str  # beside the other lines of one population
    title: str  # of a panel of its own, in which each population has a line
    marker: Marker | None  # None is its population's
    edge: NotRequired[str]  # a darker colour on both sides
    dash: NotRequired[list[int]]
    about: NotRequired[str]  # if the chart's own does not describe it
    heading: NotRequired[str]  # if it must not share the chart's axis


class Chart(TypedDict):
    title: str  # on its button
    heading: str
    about: str
    lines: list[Line]
    top: float | None
    fromZero: bool
    shared: NotRequired[bool]  # it is about the world, so one line serves all the populations
    perLocus: NotRequired[bool]
    log: NotRequired[bool]


def charts(populations: list[Parameters]) -> dict[str, Chart]:
    """By name, those that have something to show."""
    candidates = {
        "fitness": _fitness(populations),
        "alleles": _alleles(),
        "loci": _loci(populations),
        "learners": _learners(populations),
        "rules": _rules(),
        "rivals": _rivals(populations, "share", "Share of each learner", top=1),
        "rival_fitness": _rivals(populations, "fitness", "Fitness of each learner", top=None),
        "diversity": _diversity(populations[0]),
        "k": _ruggedness(populations[0]),
    }
    measured = {MEAN_SCORE} | {name for p in populations for name in p.measured}
    if only_learns_from_genes(populations):
        measured.discard("plastic_alleles")
    found = {}
    for name, chart in candidates.items():
        chart["lines"] = [line for line in chart["lines"] if line["column"] in measured]
        if chart["lines"] or name == "loci":
            found[name] = chart
    found |= _own_by_locus(populations)
    return found | _own_others(populations, found)


def charted_columns(populations: list[Parameters]) -> list[str]:
    drawn = [line["column"] for chart in charts(populations).values() for line in chart["lines"]]
    return [*drawn, "changed"]


def _line(column: str, label: str, title: str, own: Marker | None = None) -> Line:
    return {"column": column, "label": label, "title": title, "marker": own}


def _chart(
    title: str,
    heading: str,
    about: str,
    lines: list[Line],
    top: float | None = None,
    from_zero: bool = True,
) -> Chart:
    return Chart(
        title=title, heading=heading, about=about, lines=lines, top=top, fromZero=from_zero
    )


def _fitness(populations: list[Parameters]) -> Chart:
    if any(p.has_costs_or_payoff for p in populations):
        return _fitness_and_score(populations)
    learns = any(p.learns for p in populations)
    lines = [_line("mean_fitness", "with learning" if learns else "mean fitness", "Mean fitness")]
    about = "Fitter agents have more children."
    if learns:
        lines.append(_line("innate_fitness", "innate", "Innate fitness", marker(UNLEARNED)))
        about += " Innate fitness is what the same genes would score with no learning."
    top = highest_fitness(populations)
    return _chart("Fitness", "Mean fitness", about, lines, top, from_zero=False)


def _fitness_and_score(populations: list[Parameters]) -> Chart:
    """Innate fitness is a score. Beside fitness, a cost or a payoff would pass for learning."""
    charges = "payoffs" if any(p.has_payoff for p in populations) else "costs"
    fitness, score = f"Mean fitness, after {charges}", f"Mean score, before {charges}"
    about = f"The landscape gives a score. Selection uses fitness, which includes the {charges}."
    learns = any(p.learns for p in populations)
    scores = [_line(MEAN_SCORE, "with learning" if learns else "mean score", score)]
    if learns:
        title = "Innate fitness: the score without learning"
        scores.append(_line("innate_fitness", "innate", title, marker(UNLEARNED)))
        about += " Innate fitness is the score without learning."
    for line in scores:
        line["heading"] = score
    lines = [_line("mean_fitness", "mean fitness", fitness), *scores]
    top = highest_fitness(populations)
    return _chart("Fitness and score", fitness, about, lines, top, from_zero=False)


def _alleles() -> Chart:
    about = (
        "An allele is the form that a gene takes: fixed at 0 or 1, or left open (?) for learning."
    )
    open_alleles = _line(
        "plastic_alleles", "open (?)", "Share of alleles that are open (?)", marker(OPEN)
    )
    lines: list[Line] = [
        _line("correct_alleles", "right", "Share of alleles that are right", marker(RIGHT)),
        {**open_alleles, "edge": OPEN_EDGE},
        _line("incorrect_alleles", "wrong", "Share of alleles that are wrong", marker(WRONG)),
    ]
    return _chart("Alleles", "Share of alleles", about, lines, top=1)


def _loci(populations: list[Parameters]) -> Chart:
    about = "Each band is one place in the genome (a locus), divided by the shares of its alleles."
    if not only_learns_from_genes(populations):
        about += " Where a ? stays, no fixed allele has replaced it."
    return _chart("Each locus", "Each locus", about, [])


def _learners(populations: list[Parameters]) -> Chart:
    on_needle, copies = has_target(populations[0]), any(p.copies for p in populations)
    lines: list[Line] = []
    if on_needle or copies:  # otherwise every learner guesses, and the line is flat
        lines.append(_line("asocial_learners", "guess", "Share who guess", marker(GUESS)))
    if copies:
        lines.append(_line("social_learners", "copy", "Share who copy", marker(COPY)))
        born = _line(
            "social_gene", "born to copy", "Share born to copy (social gene)", marker(COPY)
        )
        about_born = "Every agent with the social gene is born to copy, even one that cannot learn."
        lines.append({**born, "dash": DASHED, "about": about_born})
    about = "Those who guess or copy are counted by their choice, even with nothing left to learn."
    if on_needle:
        about += " One with a wrong gene cannot learn, and is not counted."
    return _chart("Who learns", "Share who learn", about, lines, top=1)


def _rules() -> Chart:
    words = {
        IF_ADAPTIVE: ("if it works", "Share who copy if it works"),
        ALWAYS: ("always", "Share who always copy"),
        NEVER: ("never", "Share who never copy"),
        IF_NOT_ADAPTIVE: ("if it fails", "Share who copy if it fails"),
    }
    lines = [
        _line(f"rule_{STRATEGIES[rule]}", label, title, RULE_MARKERS[rule])
        for rule, (label, title) in words.items()
    ]
    about = "Each agent inherits a rule for when to copy an answer."
    return _chart("Rules", "Share who copy…", about, lines, top=1)


def _titles(populations: list[Parameters]) -> dict[str, str]:
    return {name: title for p in populations for name, title in p.columns.items()}


def _rivals(populations: list[Parameters], measure: str, title: str, top: float | None) -> Chart:
    titles, lines = _titles(populations), []
    markers = KindMarkers(populations).learners
    for learner in dict.fromkeys(name for p in populations for name in p.learners):
        column = f"{measure}_{learner}"
        if column in titles:
            lines.append(_line(column, learner_title(learner), titles[column], markers[learner]))
    return _chart(title, title, "Rival learners live in one population.", lines, top)


def _diversity(world: Parameters) -> Chart:
    about = "Diversity is how much the agents differ after learning. It is 0 when all are alike."
    lines = [_line("diversity", "diversity", "Diversity")]
    # On a graded landscape it soon falls to a hundredth of the founders' value.
    return {**_chart("Diversity", "Diversity", about, lines), "log": not has_target(world)}


def _ruggedness(world: Parameters) -> Chart:
    about = "K is how many other loci each locus depends on. The larger, the more peaks there are."
    lines = [_line("current_k", "K", "K", marker(WORLD_CHANGE))]
    chart = _chart("Ruggedness", "Ruggedness", about, lines, top=world.genome_length - 1)
    return {**chart, "shared": True}


def _own_by_locus(populations: list[Parameters]) -> dict[str, Chart]:
    """The user's statistics that have a value for each locus."""
    found: dict[str, Chart] = {}
    statistics = {name: each for p in populations for name, each in p.own_statistics.items()}
    for name, function in statistics.items():
        columns = columns_of(function, populations[0].genome_length)
        if len(columns) > 1:
            title = name.replace("_", " ").capitalize()
            lines = [_line(each, f"locus {i}", title) for i, each in enumerate(columns, 1)]
            about = "A line for each locus. The highest and the lowest are named."
            chart = _chart(title, title, about, lines, from_zero=False)
            found[f"own_{name}"] = {**chart, "perLocus": True}
    return found


def _own_others(populations: list[Parameters], others: dict[str, Chart]) -> dict[str, Chart]:
    """A chart for each column of the user's that no other chart draws."""
    drawn = {line["column"] for chart in others.values() for line in chart["lines"]}
    found = {}
    for column, title in _titles(populations).items():
        if column not in COLUMNS and column not in drawn:
            lines = [_line(column, column.replace("_", " "), title)]
            chart = _chart(title, title, "This comes from your own code.", lines, from_zero=False)
            found[f"own_{column}" if column in others else column] = chart
    return found
