"""Which figures suit a sweep."""

from typing import NamedTuple

from baldwin_lab.batch.analysis.description import Description
from baldwin_lab.batch.design import Design
from baldwin_lab.batch.design.axes import matrix_axes, numeric_axes, series_axis
from baldwin_lab.model.parameters.schema import Parameters

RULE_SHARES = ["rule_never", "rule_if_adaptive", "rule_if_not_adaptive", "rule_always"]
KINDS = ("curves", "response", "heatmap", "phase", "points", "sobol")  # of formats 1 and 2
SUFFIXES = ("png", "pdf", "csv")


class Plot(NamedTuple):
    kind: str
    statistic: str

    @property
    def name(self) -> str:
        return f"{self.statistic}-{self.kind}"

    def file(self, suffix: str) -> str:
        return f"figures/{self.name}.{suffix}"


class Drawing(NamedTuple):
    files: dict[str, bytes]  # by suffix
    description: Description


def plots(design: Design) -> list[Plot]:
    """The sweep's figures, the main one first."""
    chosen = [Plot(kind, statistic) for statistic in design.plot for kind in _kinds(design)]
    if not design.points:
        # With a cost or a payoff, the gap between this score and fitness is not due to learning.
        if design.has_costs_or_payoff and "mean_fitness" in design.plot:
            chosen.append(Plot("curves", "innate_fitness"))
        chosen.append(Plot("outcomes", "mean_fitness"))
        if any(shares(p, "strategy") for p in design.parameters):
            chosen.append(Plot("rules", "strategy"))
        # With one rival, the curves of share_of_rivals show the same in far fewer panels.
        most_rivals = max(len(p.rivals) for p in design.parameters)
        if most_rivals > 1 or (most_rivals == 1 and "share_of_rivals" not in design.plot):
            chosen.append(Plot("rivals", "learner"))
    return list(dict.fromkeys(chosen))


def _kinds(design: Design) -> list[str]:
    if design.points:
        return ["points", "sobol"] if design.is_sobol else ["points"]
    return ["matrix", *_kinds_of_grid(design)] if matrix_axes(design) else _kinds_of_grid(design)


def _kinds_of_grid(design: Design) -> list[str]:
    numeric = numeric_axes(design)
    if len(numeric) >= 2:
        compared = series_axis(design) not in numeric
        return ["phase", "heatmap", "curves"] if compared else ["heatmap", "curves"]
    if numeric:
        many = len(design.axes[numeric[0]]) > 5
        return ["response", "curves"] if many else ["curves", "response"]
    return ["curves"]


def shares(p: Parameters, of: str) -> list[str]:
    """The columns that split a run's population by `strategy` or by `learner`, if it has them."""
    if of == "strategy":
        return RULE_SHARES if set(RULE_SHARES) <= set(p.measured) else []
    return [f"share_{name}" for name in p.learners] if p.rivals else []


def followed(design: Design) -> list[str]:
    """The statistics that the figures follow over the generations."""
    if design.points:
        return []
    rivals = (name for p in design.parameters for name in shares(p, "learner"))
    return list(dict.fromkeys([*design.plot, "innate_fitness", *RULE_SHARES, *rivals]))
