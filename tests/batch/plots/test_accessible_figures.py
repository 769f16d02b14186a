"""Every kind of figure can be read without colour, with poor sight, and without seeing it."""

import numpy as np
import pytest

from baldwin_lab import Guess, Learner
from baldwin_lab.batch.analysis.intervals import Estimate
from baldwin_lab.batch.design import check
from baldwin_lab.batch.plots import figures, looks, style
from baldwin_lab.batch.plots.alt_text import alt_text
from baldwin_lab.batch.plots.values import MOST_COLUMNS, MOST_ROWS, Values
from tests.batch.plots.laws import form_of, told_by_colour_alone, too_faint

TWO = {"learner": ["none", "individual"]}
INVASION = {"learner": ["individual", "social"], "rivals": ["individual", "social"]}
REACH = {"keys": {"reach": {"fit": "innate_fitness >= 1.1"}, "plot": ["fit"]}, "of": "fit"}
TRIALS = {"trials": {"from": 1, "to": 300, "log": True}}
ONE_RUN = {"keys": {"runs": 1}}
FIGURES = [
    ("curves", TWO, {"change_interval": 2, "change_magnitude": 0.2}),
    ("curves", {"trials": [1, 2]}, REACH),
    ("curves", {"trials": list(range(1, 13))}, ONE_RUN),
    ("curves", {"trials": list(range(1, 14))}, ONE_RUN),
    ("rules", {}, {"learner": "evolving"}),
    ("rivals", {}, {"learner": "individual", "rivals": "individual,social"}),
    ("response", TWO | {"genome_length": [2, 20]}, REACH),
    ("outcomes", TWO, {}),
    ("heatmap", {"trials": [1, 9], "genome_length": [2, 20]}, REACH),
    ("matrix", INVASION, {}),
    ("phase", TWO | {"trials": [1, 99], "population_size": [2, 60]}, {}),
    ("points", TWO, {"sample": {"points": 2} | TRIALS}),
    ("points", TWO, {"keys": {"settings": [{"plasticity": 0.3}, {"plasticity": 0.6}]}}),
    ("sobol", {}, {"sample": {"points": 8, "method": "sobol"} | TRIALS, "keys": {"runs": 2}}),
]


def test_the_laws_cover_every_kind_of_figure():
    assert {kind for kind, _, _ in FIGURES} == set(figures._KINDS)


@pytest.mark.parametrize(("kind", "vary", "more"), FIGURES)
def test_a_figure_needs_no_colour_and_has_contrast_and_words(drawn, kind, vary, more):
    figure, results = drawn(kind, vary, **more)
    assert told_by_colour_alone(figure) == []
    assert too_faint(figure) == []

    alt, table = alt_text(figure), results.panels.values.table()
    assert alt.startswith("A sweep.") and "Horizontal axis: " in alt and "Vertical axis: " in alt
    assert "_" not in alt
    assert {len(row) for row in table["rows"]} == {len(table["headings"])}
    assert all(any(cells) for _, *cells in table["rows"])


def legend_of(figure):
    (legend,) = figure.legends
    return {line.get_label(): (line.get_color(), form_of(line)) for line in legend.get_lines()}


def test_a_learner_looks_the_same_in_every_figure(drawn):
    class Mine(Learner):
        def learn(self, world):
            return Guess()

    vary = {"rivals": ["social", Mine]}
    curves = legend_of(drawn("curves", vary, learner="individual")[0])
    shares = legend_of(drawn("rivals", vary, learner="individual")[0])
    rules = legend_of(drawn("rules", {}, learner="evolving")[0])
    assert curves["rivals=Mine"] == shares["Mine learners"] != shares["individual learners"]
    assert curves["rivals=social"] == shares["social learners"] == rules["always copies"]


def test_a_treatment_looks_like_its_learner_unless_another_has_that_too():
    treatments = {"a": {"trials": 1}, "b": {"trials": 2}, "c": {"learner": "none"}}
    design = check({"set": {"learner": "strategic"}, "treatments": treatments})
    found = looks.series_looks(design, "treatment")
    assert found["c"] == looks.LEARNERS["none"]
    assert len({look.shape for look in found.values()}) == 3


def test_many_names_have_a_form_each():
    found = looks.looks_of(range(looks.MOST_NAMES), {3: looks.LEARNERS["none"]}).values()
    assert len({(look.shape, look.filled, look.dashes) for look in found}) == looks.MOST_NAMES


def test_lines_that_coincide_have_their_markers_in_different_places():
    _, (panel,) = style.grid(1, 1)
    stopped = np.where(np.arange(200) < 100, 1, np.nan)
    for look in looks.looks_of("abcd").values():
        style.line(panel, np.arange(200), stopped, look)
    places = [place for line in panel.lines for place in line.get_markevery()]
    assert len(set(places)) == 4 * style.MARKERS_ON_A_LINE and max(places) < 100


def test_an_invasions_curves_name_the_neutral_control(drawn):
    figure, results = drawn(
        "curves", INVASION, of="share_of_rivals", keys={"plot": ["share_of_rivals"]}
    )
    for panel, learner in zip(figure.axes, INVASION["learner"], strict=True):
        (control,) = (line for line in panel.lines if line.get_label() == "neutral control")
        runs = results.runs.query(f"learner == rivals == {learner!r}")
        expected = runs.groupby("generation")["share_of_rivals"].mean()
        np.testing.assert_allclose(control.get_ydata(), expected)
    assert alt_text(figure).endswith(
        "Panels: learner = individual; learner = social. "
        "Legend: neutral control; rivals = social; rivals = individual."
    )


def test_the_alt_text_says_when_the_world_changes(drawn):
    moving = {"generations": 10, "change_magnitude": 0.2}
    figure, _ = drawn("curves", TWO, change_interval=4, **moving)
    assert alt_text(figure).endswith("Changes of the world: at 4, 8.")
    figure, _ = drawn("curves", TWO | {"change_interval": [2, 0]}, **moving)
    assert alt_text(figure).endswith("world: at 2, 4, 6, and 2 more in change interval = 2.")


def test_a_phase_diagram_too_fine_for_numbers_has_signs(drawn):
    costs = [0, 0.01, 0.02, 0.03, 0.04, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    vary = TWO | {"trials": [50, 99], "plasticity_cost": costs}
    figure, results = drawn("phase", vary, genome_length=5, generations=1, population_size=200)
    signs = [
        line.get_marker() for panel in figure.axes for line in panel.lines for _ in line.get_xdata()
    ]
    assert signs.count("+") == (results.shown["low"] > 0).sum() > 0
    assert signs.count("_") == (results.shown["high"] < 0).sum() > 0
    assert too_faint(figure) == []


def cells_of(results):
    table = results.panels.values.table()
    return {row[0]: dict(zip(table["headings"], row, strict=True)) for row in table["rows"]}


def test_the_table_of_curves_has_their_means_as_far_as_they_go(drawn):
    _, results = drawn("curves", {"generations": [9, 18]})
    short, long = (cells_of(results)[f"generations={last}"] for last in (9, 18))
    means = results.runs.query("generations == 18").groupby("generation")["mean_fitness"].mean()
    shown = [float(long[str(generation)]) for generation in range(0, 19, 2)]
    np.testing.assert_allclose(shown, means[::2], rtol=0.005)
    assert float(long["Highest"]) == pytest.approx(means.max(), rel=0.005)
    assert short["8"] and not short["10"]


def test_the_table_of_a_small_sample_follows_its_dots(drawn):
    _, results = drawn("points", {}, sample={"points": 8, "plasticity": {"from": 0, "to": 1}})
    dots = results.shown.query("mark == 'dot'").sort_values("value")["mean"].to_numpy(float)
    (row,) = cells_of(results).values()
    shown = [float(row[f"Group {number}"].split()[0]) for number in (1, 2, 3, 4)]
    np.testing.assert_allclose(shown, dots.reshape(4, 2).mean(axis=1), atol=0.05)


def test_the_table_of_a_waiting_time_follows_its_steps(drawn):
    _, results = drawn("curves", {}, generations=9, genome_length=8, **REACH)
    shown = [float(cells_of(results)["all runs"][str(each)]) for each in range(10)]
    expected = [(results.outcomes["fit"] <= each).sum() / 3 for each in range(10)]
    np.testing.assert_allclose(shown, expected, atol=0.001)
    assert len(set(shown)) > 1


def test_the_table_of_a_matrix_tells_of_its_marks(drawn):
    _, results = drawn("matrix", INVASION)
    row = results.summary.query("statistic == 'mean_fitness' and setting == 3").iloc[0]
    mean = Estimate(row["mean"], row["mean_low"], row["mean_high"])
    assert cells_of(results)["learner=social"]["rivals=social"] == f"{mean}, neutral control"


def test_values_that_are_close_together_keep_more_digits():
    values, close = Values(), np.array([1.00001, 1.0093])
    values.curve("a", np.arange(2), close, close, close)
    assert values.table()["rows"][0][:3] == ["a", "1", "1.009"]


def test_a_huge_table_is_cut_and_says_so():
    values = Values()
    for row, column in np.ndindex(150, 40):
        values.mean(f"row {row}", f"column {column}", Estimate(1, 0, 2))
    table = values.table()
    assert np.shape(table["rows"]) == (MOST_ROWS, 1 + MOST_COLUMNS)
    assert table["headings"][-1] == "column 39"
    assert "12 of 40 columns" in table["caption"] and "100 of 150 rows" in table["caption"]
