"""Figures suit what was varied, and show the numbers of the tables."""

import warnings

import numpy as np
import pytest

from baldwin_lab.batch.design import check
from baldwin_lab.batch.plots import choice, fonts, style


@pytest.mark.parametrize(
    ("vary", "kinds"),
    [
        ({}, ["curves", "outcomes"]),
        ({"learner": ["none", "evolving"]}, ["curves", "outcomes", "rules"]),
        ({"trials": [1, 2]}, ["curves", "response", "outcomes"]),
        ({"trials": range(1, 9)}, ["response", "curves", "outcomes"]),
        ({"trials": [1, 2], "plasticity": [0.1, 1]}, ["heatmap", "curves", "outcomes"]),
        (
            {"trials": [1, 2], "plasticity": [0.1, 1], "rivals": ["", "social"]},
            ["phase", "heatmap", "curves", "outcomes", "rivals"],
        ),
    ],
)
def test_the_figures_suit_the_axes(vary, kinds):
    assert [
        plot.kind for plot in choice.plots(check({"plot": ["diversity"], "vary": vary}))
    ] == kinds


def test_curves_have_a_colour_for_each_learner_and_mark_the_changes(drawn):
    figure, results = drawn(
        "curves", {"change_interval": [2, 3], "learner": ["none", "social"]}, change_magnitude=0.2
    )
    assert [panel.get_title() for panel in figure.axes] == [
        "change_interval=2",
        "change_interval=3",
    ]
    handles, names = figure.axes[1].get_legend_handles_labels()
    shown = dict(zip(names, handles, strict=True))
    runs = results.runs.query("change_interval == 3 and learner == 'none'")
    expected = runs.groupby("generation")["mean_fitness"].mean()
    np.testing.assert_allclose(shown["learner=none"].get_ydata(), expected)
    assert [line[0][0] for line in shown["change of the world"].get_segments()] == [3]


def test_the_heat_map_puts_each_mean_in_its_cell(drawn):
    figure, results = drawn("heatmap", {"trials": [9, 2], "plasticity": [0.9, 0.1, 0.5]})
    means = results.summary.query("statistic == 'mean_fitness'")
    expected = means.pivot(index="trials", columns="plasticity", values="mean")
    panel = figure.axes[0]
    np.testing.assert_allclose(panel.images[0].get_array(), expected)
    assert [tick.get_text() for tick in panel.get_yticklabels()] == ["2", "9"]
    assert (panel.get_xlabel(), panel.get_ylabel()) == ("plasticity", "trials")


def test_the_response_runs_along_the_sorted_axis(drawn):
    figure, results = drawn("response", {"trials": [9, 2, 5]})
    means = results.summary.query("statistic == 'mean_fitness'").sort_values("trials")
    np.testing.assert_allclose(figure.axes[0].lines[0].get_xydata(), means[["trials", "mean"]])


def test_a_world_that_never_changes_is_drawn_as_the_slowest(drawn):
    figure, results = drawn("response", {"change_interval": [0, 1, 3]}, change_magnitude=0.2)
    means = results.summary.query("statistic == 'mean_fitness'").set_index("change_interval")
    (panel,) = figure.axes
    assert [tick.get_text() for tick in panel.get_xticklabels()] == ["1", "3", "never"]
    np.testing.assert_allclose(panel.lines[0].get_ydata().astype(float), means["mean"][[1, 3, 0]])


def test_outcomes_show_every_run_and_rules_every_share(drawn):
    figure, results = drawn("outcomes", {"learner": ["none", "social"]})
    endings = results.runs.groupby(["setting", "run"])["mean_fitness"].last()
    dots = np.concatenate([line.get_ydata() for line in figure.axes[0].lines])
    np.testing.assert_allclose(dots, endings)

    figure, _ = drawn("rules", {"learner": ["none", "evolving"]})
    (panel,) = figure.axes
    np.testing.assert_allclose(sum(line.get_ydata() for line in panel.lines), 1)


def test_the_phase_diagram_shows_paired_differences_and_marks_the_undecided(drawn):
    vary = {"learner": ["none", "individual"], "trials": [1, 99], "population_size": [2, 60]}
    figure, results = drawn("phase", vary)
    differences = results.differences.query("statistic == 'mean_fitness'")
    panel = figure.axes[0]
    expected = differences.pivot(index="trials", columns="population_size", values="mean")
    np.testing.assert_allclose(panel.images[0].get_array(), expected)
    assert panel.images[0].norm(0) == 0.5
    decided = (differences["mean_low"] > 0) | (differences["mean_high"] < 0)
    assert results.shown["decided"].tolist() == decided.tolist() and 0 < decided.sum() < 4
    hatched = [patch.get_center().round().tolist() for patch in panel.patches if patch.get_width()]
    assert hatched == [[place % 2, place // 2] for place in np.flatnonzero(~decided)]


@pytest.mark.parametrize("kind", ["response", "heatmap"])
def test_a_figure_shows_and_names_the_measure(drawn, kind):
    vary = {"trials": [2, 9], "plasticity": [0.3, 0.9]}
    figure, results = drawn(kind, vary, keys={"measure": "last"})
    rows = results.summary.query("statistic == 'mean_fitness'").set_index("setting")
    shown = results.shown.set_index("setting").sort_index()
    np.testing.assert_allclose(shown[["mean", "low"]].astype(float), rows[["last", "last_low"]])
    assert any("last generation" in panel.get_ylabel() for panel in figure.axes)


@pytest.mark.parametrize("cost", [0, 0.1])
def test_innate_fitness_is_drawn_beside_fitness_only_if_the_gap_is_learning(drawn, cost):
    figure, results = drawn("curves", {}, plasticity_cost=cost)
    assert ("innate_fitness" in set(results.shown["statistic"])) == (cost == 0)
    assert ("after costs" in figure.axes[0].get_ylabel()) == (cost > 0)
    design = check({"set": {"plasticity_cost": cost}})
    assert (choice.Plot("curves", "innate_fitness") in choice.plots(design)) == (cost > 0)
    assert "score" in design.title_of("innate_fitness")


REACH = {"reach": {"fit": "innate_fitness >= 1.1"}, "plot": ["fit"]}


def test_a_waiting_times_curve_is_the_share_of_runs_that_have_reached_it(drawn):
    _, results = drawn("curves", {"genome_length": [6, 20]}, of="fit", keys=REACH)
    assert 0 < results.outcomes["fit"].count() < 6
    for row in results.shown.itertuples():
        times = results.outcomes.query("setting == @row.setting")["fit"]
        assert row.share == (times <= row.generation).sum() / 3


def test_a_mean_waiting_time_is_marked_where_it_is_a_lower_bound(drawn):
    figure, results = drawn("response", {"genome_length": [2, 20]}, of="fit", keys=REACH)
    assert results.shown["never"].tolist() == [0, 3]
    (marks,) = (line for line in figure.axes[0].lines if line.get_label() == "a lower bound")
    np.testing.assert_equal(marks.get_ydata(), [np.nan, 5])
    assert "3 of 6 runs never reached" in figure.get_suptitle()


def test_the_invasion_matrix_compares_each_rival_with_its_residents_neutral_one(drawn):
    vary = {"learner": ["none", "individual"], "rivals": ["individual", "none", "social"]}
    late = {"rival_share": 0, "interventions": "2:rival_share=0.2"}
    figure, results = drawn("matrix", vary, None, "share_of_rivals", {"measure": "last"}, **late)
    assert choice.plots(check({"vary": vary}))[0].kind == "matrix"
    baselines = results.differences.groupby("setting")["baseline"].first()
    assert baselines.to_dict() == {0: 1, 2: 1, 4: 3, 5: 3}
    shares = results.summary.query("statistic == 'share_of_rivals'")["last"]
    panel = figure.axes[0]
    np.testing.assert_allclose(panel.images[0].get_array().ravel(), shares)
    framed = [cell for cell in panel.patches if cell.get_width() == 0.85]
    assert [cell.get_center().round().tolist() for cell in framed] == [[1, 0], [0, 1]]
    assert (panel.get_xlabel(), panel.get_ylabel()) == ("Rival", "Resident")
    figure, _ = drawn("matrix", vary | {"trials": [1, 2]})
    assert figure.axes[0].yaxis_inverted()  # though two panels share that axis


def test_a_sample_has_a_panel_for_each_parameter(drawn):
    ranges = {"trials": {"from": 1, "to": 99, "log": True}, "plasticity": {"from": 0, "to": 1}}
    figure, results = drawn("points", {}, {"points": 4} | ranges)
    means = results.summary.query("statistic == 'mean_fitness'")
    for panel, name in zip(figure.axes, ranges, strict=True):
        assert (panel.get_xlabel(), panel.get_xscale() == "log") == (name, name == "trials")
        np.testing.assert_allclose(panel.lines[0].get_xydata(), means[[name, "mean"]])
        dots = results.shown.query("mark == 'dot' and against == @name")
        np.testing.assert_allclose(dots[["value", "mean"]].astype(float), means[[name, "mean"]])


def test_a_sample_does_not_average_a_still_world_with_the_fastest(drawn):
    sample = {"points": 6, "change_interval": {"from": 0, "to": 2}}
    figure, results = drawn("points", {}, sample, change_magnitude=0.2)
    moving = results.summary.query("statistic == 'mean_fitness' and change_interval > 0")
    (panel,) = figure.axes
    np.testing.assert_allclose(panel.lines[1].get_xydata(), [[1.5, moving["mean"].mean()]])
    assert "never" in [tick.get_text() for tick in panel.get_xticklabels()]


def test_chinese_and_japanese_are_drawn_with_an_installed_font():
    title = "模仿とコピー"
    if len(fonts.families_for(title)) == 1:
        pytest.skip("No such font is installed.")
    with warnings.catch_warnings(action="error"), style.style(title):  # a box comes with a warning
        figure, panels = style.grid(1, 1)
        style.label(figure, panels, title, "", "")
        assert style.render(figure) and style.render(figure, "pdf")


@pytest.mark.parametrize("count", [1, 4, 18])
def test_a_legend_stays_inside_its_figure(count):
    with style.style():
        figure, (panel,) = style.grid(1, 1)
        for number in range(count):
            panel.plot([], label=f"treatment number {number}")
        style.label(figure, [panel], "", "", "")
        assert figure.legends[0].get_window_extent().width < figure.bbox.width
