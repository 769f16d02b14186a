"""The figure of each experiment in docs/experiments.md, drawn from its sweep's results."""

from itertools import product

import numpy as np
from matplotlib.figure import Figure

from baldwin_lab.batch.analysis.intervals import deviation, estimate, margin
from baldwin_lab.batch.papers.runs import Runs
from baldwin_lab.batch.plots import style
from baldwin_lab.batch.plots.colours import BLACK
from baldwin_lab.batch.plots.looks import LEARNERS, RULES, looks_of
from benchmarks.infinite_population import infinite_population

NO_LEARNING = {"no learning": LEARNERS["none"]}


def curve(panel, values, look, label, highest=np.inf):
    """The mean over runs in each generation, with its 95% band."""
    mean = values.mean(axis=0), margin(deviation(values), len(values))
    generations = np.arange(values.shape[1])
    style.band(panel, generations, mean, look, (0, highest), label)


def titled(text, runs):
    return f"{text}\nMeans of {runs.table['run'].nunique()} runs, with 95% intervals"


def treatments(runs):
    return list(runs.table["treatment"].unique())


def world(interval):
    return f"a change every {interval} generations" if interval else "no change"


def assimilation(runs: Runs) -> Figure:
    """Fitness and the innate score have separate panels, since a cost lowers only the first."""
    figure, panels = style.grid(6, 3)
    statistics = {
        "mean_fitness": "Mean fitness\n(after the cost)",
        "innate_fitness": "Innate fitness\n(the score without learning)",
    }
    still = [name for name in treatments(runs) if "moving" not in name]
    shown = product(statistics, runs.table["plasticity_cost"].unique())
    for panel, (statistic, cost) in zip(panels, shown, strict=True):
        for name, look in looks_of(still, NO_LEARNING).items():
            curve(panel, runs.where(treatment=name, plasticity_cost=cost)[statistic], look, name)
        panel.set_title(f"plasticity_cost = {cost:g}")
    style.label(figure, panels, titled("When do the genes take over?", runs), "Generation", "")
    for panel, title in zip(panels[::3], statistics.values(), strict=True):
        panel.set_ylabel(title)
    return figure


def culture(runs: Runs) -> Figure:
    figure, (over_time, at_the_end) = style.grid(2, 2)
    fidelities = runs.table["fidelity"].unique()
    for name, look in looks_of(treatments(runs)).items():
        fitness = [runs.where(treatment=name, fidelity=one)["mean_fitness"] for one in fidelities]
        curve(over_time, fitness[-1], look, name)
        mean, low, high = np.transpose([estimate(one[:, -1]) for one in fitness])
        places = [f"{one:g}" for one in fidelities]
        at_the_end.errorbar(places, mean, (high - low) / 2, **look.line())
    title = titled("When does culture accumulate?", runs)
    style.label(figure, [over_time, at_the_end], title, "Generation", "Mean fitness")
    over_time.set(title="with perfect copies")
    at_the_end.set(title="in the last generation", xlabel="fidelity")
    return figure


def costs_on_nk(runs: Runs) -> Figure:
    figure, panels = style.grid(2, 2)
    free, guessing, plastic = looks_of(range(3), {0: LEARNERS["none"]}).values()
    looks = [free, guessing.hollow("--"), guessing, plastic.hollow("--"), plastic]
    for name, look in zip(treatments(runs), looks, strict=True):
        alone, mixed = (runs.where(treatment=name, rivals=rivals) for rivals in ("", "social"))
        curve(panels[0], alone["plastic_alleles"], look, name)
        curve(panels[1], mixed["share_social"], look, name, highest=1)
    panels[0].set_title("? alleles, among guessers alone")
    panels[1].set_title("blind copiers, where they compete with guessers")
    style.label(figure, panels, titled("Two costs of learning on NK", runs), "Generation", "Share")
    return figure


def why_plasticity_remains(runs: Runs) -> Figure:
    figure, panels = style.grid(4, 2)
    shown = product(treatments(runs), runs.table["crossover"].unique())
    for panel, (name, crossover) in zip(panels, shown, strict=True):
        founded = runs.where(treatment=name)
        for size, look in looks_of(runs.table["population_size"]).items():
            plastic = founded.where(crossover=crossover, population_size=size)["plastic_alleles"]
            curve(panel, plastic, look, f"{size} agents")
        panel.set(title=f"{name}, {crossover} crossover", ylim=(0, 0.55))
    exact = infinite_population(runs.table["generation"].max())["plastic_alleles"]
    panels[0].plot(exact, color=BLACK, linestyle="--", zorder=3, label="infinite, exact")
    title = titled("Why do ? alleles remain?", runs)
    style.label(figure, panels, title, "Generation", "Share of ? alleles")
    return figure


def rogers(runs: Runs) -> Figure:
    figure, panels = style.grid(2, 2, share_y=False)
    for place, (name, look) in enumerate(looks_of(treatments(runs)[:4]).items()):
        population = runs.where(treatment=name)
        fitness = np.exp(np.log(population["mean_fitness"][:, 100:]).mean(axis=1))
        style.dots(panels[0], place, fitness, look)
        panels[0].plot([], [], label=name, **look.line())
        if place == 0:
            panels[0].axhline(fitness.mean(), color=look.colour, linewidth=0.6)
        else:
            curve(panels[1], population["share_social"], look, name, highest=1)
    title = "Rogers’ paradox with real agents"
    style.label(figure, panels, title, "Generation", "Geometric mean of mean fitness")
    panels[0].set(title="generations 100 to 400, a dot for each run", xticks=[], xlabel="")
    panels[1].set(title="means over runs, with 95% intervals", ylabel="Share that always copy")
    return figure


def mixed_on_a_map(runs: Runs) -> Figure:
    figure, panels = style.grid(4, 2)
    names = ["no map", "local copying", "local mating", "local mating and copying"]
    for panel, title, (mating, copying) in zip(panels, names, product([0, 1], [0, 1]), strict=True):
        on_map = runs.where(mating_radius=mating, copying_radius=copying)
        for name, look in looks_of(treatments(runs)).items():
            curve(panel, on_map.where(treatment=name)["mean_fitness"], look, name)
        panel.set_title(title)
    title = titled("Does a map save a mixed population?", runs)
    style.label(figure, panels, title, "Generation", "Mean fitness")
    return figure


def evolving_rules(runs: Runs) -> Figure:
    figure, panels = style.grid(6, 3)
    rules = {
        "rule_if_adaptive": "copy if adaptive (Le’s rule)",
        "rule_always": "always copy",
        "rule_never": "never copy",
        "rule_if_not_adaptive": "copy if not adaptive",
    }
    axes = (runs.table[name].unique() for name in ("strategy_mutation_rate", "change_interval"))
    for panel, (rate, interval) in zip(panels, product(*axes), strict=True):
        setting = runs.where(strategy_mutation_rate=rate, change_interval=interval)
        for statistic, name in rules.items():
            curve(panel, setting[statistic], RULES[statistic], name, highest=1)
        panel.set_title(f"{world(interval)}\nstrategy_mutation_rate = {rate:g}")
    title = titled("Which rule of copying evolves?", runs)
    style.label(figure, panels, title, "Generation", "Share of the population")
    return figure


def transmission_routes(runs: Runs) -> Figure:
    figure, panels = style.grid(4, 2)
    intervals = runs.table["change_interval"].unique()
    for panel, name in zip(panels, treatments(runs), strict=True):
        for route, look in looks_of(runs.table["transmission"]).items():
            on_route = runs.where(treatment=name, transmission=route)
            fitness = [on_route.where(change_interval=one)["mean_fitness"] for one in intervals]
            mean, low, high = np.transpose([estimate(one.mean(axis=1)) for one in fitness])
            places = [str(one or "never") for one in intervals]
            panel.errorbar(places, mean, (high - low) / 2, label=route, **look.line())
        panel.set(title=name, xmargin=0.15)
    title = titled("Which route of transmission copes best with change?", runs)
    style.label(figure, panels, title, "Generations between changes", "Mean fitness")
    return figure


def copying_on_nk(runs: Runs) -> Figure:
    figure, panels = style.grid(4, 2, share_y=False)
    titles = {
        "mean_fitness": "Mean fitness",
        "innate_fitness": "Innate fitness (the score without learning)",
        "plastic_alleles": "Share of ? alleles",
        "diversity": "Diversity",
    }
    for panel, (statistic, title) in zip(panels, titles.items(), strict=True):
        for name, look in looks_of(treatments(runs), NO_LEARNING).items():
            values = runs.where(treatment=name, preset="curran2007-falling")[statistic]
            curve(panel, values, look, name)
        panel.set_title(title)
    title = titled("Copying on NK, as K falls from 19 to 12", runs)
    style.label(figure, panels, title, "Generation", "")
    return figure


def hiding(runs: Runs) -> Figure:
    figure, panels = style.grid(2, 2)
    looks = looks_of(treatments(runs)[:4], NO_LEARNING)  # the controls are left out
    for panel, k in zip(panels, runs.table["k"].unique(), strict=True):
        for name, look in looks.items():
            curve(panel, runs.where(treatment=name, k=k)["innate_fitness"], look, name)
        panel.set_title(f"K = {k}")
    title = titled("Does learning hide the genes, or guide them?", runs)
    style.label(figure, panels, title, "Generation", "Innate fitness (the score without learning)")
    return figure


# By the name of the sweep file in examples/, which the image shares.
FIGURES = {
    "assimilation": assimilation,
    "costs-on-nk": costs_on_nk,
    "why-plasticity-remains": why_plasticity_remains,
    "rogers": rogers,
    "mixed-on-a-map": mixed_on_a_map,
    "evolving-rules": evolving_rules,
    "transmission-routes": transmission_routes,
    "copying-on-nk": copying_on_nk,
    "hiding": hiding,
    "culture": culture,
}
