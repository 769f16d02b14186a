"""Verdicts follow from the data. Made-up runs, whose answers are known, go both ways."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from baldwin_lab.batch.design import check
from baldwin_lab.batch.papers import curran2007, hinton_nowlan, le2018, reproduction
from baldwin_lab.batch.papers.claims import Case, Finding
from baldwin_lab.batch.papers.runs import Runs
from baldwin_lab.batch.plots import style
from baldwin_lab.errors import InputError
from tests.batch.plots.laws import told_by_colour_alone, too_faint

AROUND_ZERO = np.array([-1.0, 1.0] * 50)  # the 95% interval is ±0.2


@pytest.mark.parametrize(
    ("values", "bounds", "verdict"),
    [
        (AROUND_ZERO + 0.21, {"above": 0}, "holds"),
        (AROUND_ZERO + 0.19, {"above": 0}, "undecided"),
        (AROUND_ZERO - 0.21, {"above": 0}, "does not hold"),
        (AROUND_ZERO, {"above": -0.3, "below": 0.3}, "holds"),
        (AROUND_ZERO, {"above": -0.1, "below": 0.1}, "undecided"),
        (AROUND_ZERO + 1, {"above": -0.1, "below": 0.1}, "does not hold"),
        (np.zeros(30), {"above": 0}, "does not hold"),
        (np.ones(5, bool), {"above": 0.9}, "undecided"),
        (np.ones(50, bool), {"above": 0.9}, "holds"),
        (np.ones(1), {"above": 0}, "undecided"),
        (np.ones(3), {"above": 0}, "undecided"),
        (np.ones(30), {"above": 0}, "holds"),
        (np.ones(0), {"above": 0}, "undecided"),
    ],
)
def test_the_verdict_of_a_case(values, bounds, verdict):
    assert Case("", values, **bounds).verdict() == verdict


def test_one_clear_failure_fails_a_claim_but_a_marginal_one_among_many_does_not():
    good, marginal, bad = (Case("", AROUND_ZERO + shift, above=0) for shift in (1, -0.21, -1))
    assert Finding(None, [good] * 9).verdict == "holds"
    assert Finding(None, [good] * 8 + [marginal]).verdict == "undecided"
    assert Finding(None, [good, marginal, bad]).verdict == "does not hold"


def made_up(paper, story, sign):
    """Runs that follow a story. With a sign of -1, each statistic is turned upside down."""
    tables = []
    for setting in check(paper.sweep).settings:
        p = setting.parameters
        g = np.arange(p.generations + 1)
        changed = (g > 0) & (g % (p.change_interval or 10**6) == 0)
        k = 19 - abs((p.k + p.k_step * changed.cumsum()) % 38 - 19)
        told = story(p, g, changed, k)
        values = {name: v if sign == 1 else 12 - np.asarray(v) for name, v in told.items()}
        facts = {"setting": setting.number, "generation": g, "changed": changed, "current_k": k}
        tables.append(pd.DataFrame(setting.labels | facts | values))
    table = pd.concat(tables).merge(pd.DataFrame({"run": range(40)}), how="cross")
    return Runs(table.sort_values(["setting", "run", "generation"]))


def hinton_nowlans_story(p, g, changed, k):
    fitness = 19 if p.learner == "individual" else 1
    return {"mean_fitness": fitness, "incorrect_alleles": 0, "plastic_alleles": 0.46}


def les_story(p, g, changed, k):
    world, age = (p.change_interval, p.change_magnitude), g % p.change_interval
    ease = p.change_interval / 20 - p.change_magnitude
    fitness, asocial = 10 + ease - changed * 0.5, 0.5
    if p.learner == "strategic":
        fitness, asocial = fitness + 5 + (age == 4) * 0.02 * (world == (5, 0.1)), 1.0 * changed
        fitness += np.minimum(age, 4) / 100
    if p.learner == "mixed":
        end = 2.5 if world == (20, 0.05) else 1.5
        fitness = np.where(g < p.change_interval, fitness + 1, end - changed * 0.5)
        asocial = 0.05 * (g < 40 * ease)
    modes = {"asocial_learners": asocial, "social_learners": ~changed * (0.7 + age / 100)}
    return {"mean_fitness": fitness, "social_gene": 1.0 * (g == 50)} | modes


def currans_story(p, g, changed, k):
    learns, age = p.learner != "none", g % p.change_interval
    slow = learns and p.k == 19
    fitness = 0.5 + learns / 5 + (0.5 if slow else 1 + learns) * np.minimum(age / 10, 1) / 10
    diversity = 5 if slow else (1 + learns) * (0.1 + (age < 5))
    if p.change_interval == 5:
        helped = learns * (k > 2)
        fitness = 0.5 + helped * k / 100 - changed * (20 - k) / (50 + 10 * helped)
        diversity = 5 + 3 * (abs(g - 110) <= 30) if learns else 2
    return {"mean_fitness": fitness, "diversity": np.where(g == 0, 10, diversity)}


# A claim that two things are alike also holds upside down, so these have a story of their own.
UNLIKE = {
    curran2007.no_lead_at_the_ends: lambda p, g, *_: {"mean_fitness": p.learner != "none"},
    curran2007.recovery_is_similar: lambda p, g, *_: {
        "mean_fitness": np.minimum(g % 50, 10 if p.learner == "none" else 20)
    },
}


@pytest.mark.parametrize(
    ("paper", "story"),
    [
        (hinton_nowlan.PAPER, hinton_nowlans_story),
        (le2018.PAPER, les_story),
        (curran2007.PAPER, currans_story),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_every_claim_holds_in_the_papers_story_and_fails_in_its_opposite(paper, story):
    told, opposite = (made_up(paper, story, sign) for sign in (1, -1))
    for claim in paper.claims:
        assert claim.judge(told).verdict == "holds", claim.text
        against = made_up(paper, UNLIKE[claim], 1) if claim in UNLIKE else opposite
        assert claim.judge(against).verdict == "does not hold", claim.text


def test_the_jump_in_diversity_is_judged_only_as_k_rises():
    def no_jump_as_k_falls(p, g, changed, k):
        return {"diversity": 1.0} if p.k == 19 else currans_story(p, g, changed, k)

    runs = made_up(curran2007.PAPER, no_jump_as_k_falls, 1)
    for claim in (curran2007.diversity_jumps, curran2007.learners_jump_more):
        assert claim.judge(runs).verdict == "holds"


@pytest.mark.parametrize("paper", reproduction.PAPERS.values(), ids=reproduction.PAPERS)
def test_each_reading_is_a_real_change(paper):
    main = check(paper.sweep).parameters
    for reading in paper.readings:
        other = check(reproduction._sweep(paper, reading)).parameters
        assert other != main or set(reading.statistics.values()) & set(main[0].columns)


def test_reproduce_writes_every_figure_and_verdict(quick, tmp_path, monkeypatch):
    small = {"runs": 2, "set": {"population_size": 10}}
    for name, paper in reproduction.PAPERS.items():
        readings = paper.readings if name == "curran2007" else []
        smaller = replace(paper, sweep=paper.sweep | small, readings=readings)
        monkeypatch.setitem(reproduction.PAPERS, name, smaller)

    def check_figure(figure, kind="png"):
        assert told_by_colour_alone(figure) == too_faint(figure) == []
        return kind.encode()

    monkeypatch.setattr(style, "render", check_figure)
    reproduction.reproduce(["le2018"], tmp_path, jobs=1)
    studies = reproduction.reproduce(["hinton-nowlan", "curran2007"], tmp_path, True, jobs=1)

    for kind in ("png", "pdf", "csv"):
        assert len(list(tmp_path.glob(f"figures/*.{kind}"))) == 10
    shown = pd.read_csv(tmp_path / "figures/curran2007-figure-7.csv")
    runs = pd.read_parquet(tmp_path / "curran2007/runs.parquet")
    chosen = "treatment == '30 guesses' and preset == 'curran2007-wave'"
    expected = runs.query(chosen).groupby("generation")["diversity"].mean()
    np.testing.assert_allclose(shown.query(chosen)["mean"], expected)

    claims = pd.read_csv(tmp_path / "claims.csv")
    assert claims.query("reading == 'main'")["claim"].nunique() == 40
    effects = claims.query("paper == 'curran2007'").pivot(
        index=["claim", "case"], columns="reading", values="effect"
    )
    about_diversity = effects.index.get_level_values("claim").str.contains("ivers|converge")
    changed = effects.ne(effects["main"], axis=0)
    assert not changed["prose-diversity"][~about_diversity].any()
    assert changed.loc[curran2007.learners_are_more_diverse.text, "prose-diversity"].all()
    assert changed.loc[curran2007.learners_are_fitter.text, "mutation-per-locus"].all()
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(str(study.findings[0].cases[0].effect) in page for study in studies)
    assert page.count("The values of this figure") == page.count("Horizontal axis: ") == 10
    assert '<th scope="row">30 guesses</th>' in page and f"<td>{expected.max():.3g}</td>" in page
    assert reproduction.describe(studies)[-1].startswith("40 claims (")


def test_reproduce_refuses_a_wrong_name_and_a_folder_in_other_use(tmp_path):
    with pytest.raises(InputError, match="Did you mean le2018"):
        reproduction.reproduce(["le2019"], tmp_path)
    (tmp_path / "report.html").write_text("mine", encoding="utf-8")
    with pytest.raises(InputError, match="holds other files"):
        reproduction.reproduce([], tmp_path)


@pytest.fixture
def released(tmp_path, quick, monkeypatch):
    """A folder in which release 0.1.0 reproduced Hinton and Nowlan with two runs."""
    monkeypatch.setattr(style, "render", lambda figure, kind="png": kind.encode())
    return shutil.copytree(
        Path(__file__).parents[1] / "stored" / "reproduction", tmp_path / "papers"
    )


def test_a_released_folder_opens_and_grows(released, computed):
    path = released / "hinton-nowlan" / "runs.parquet"
    before = pd.read_parquet(path)
    for runs, new in [(2, []), (3, [(0, 2), (1, 2)])]:
        reproduction.reproduce(["hinton-nowlan"], released, runs=runs, jobs=1)
        assert computed == new
        assert set(pd.read_csv(released / "claims.csv")["runs"]) == {runs}
    kept = pd.read_parquet(path).query("run < 2").reset_index(drop=True)
    pd.testing.assert_frame_equal(kept[before.columns], before)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:500])


def other_trials(path):
    path.write_text(path.read_text("utf-8").replace('"trials": 1000', '"trials": 9'), "utf-8")


@pytest.mark.parametrize(
    ("name", "harm", "cause"),
    [
        ("runs.parquet", Path.unlink, "runs.parquet is missing"),
        ("runs.parquet", cut_short, "runs.parquet is damaged"),
        ("manifest.json", Path.unlink, "manifest.json"),
        ("manifest.json", cut_short, "manifest.json is not the manifest"),
        ("manifest.json", other_trials, "holds a different sweep: it has trials=9"),
    ],
)
def test_another_papers_bad_data_is_named_before_any_work(released, computed, name, harm, cause):
    harm(released / "hinton-nowlan" / name)
    with pytest.raises(InputError, match=f"(?s)Hinton and Nowlan.*{cause}.*reproduce hinton-"):
        reproduction.reproduce(["le2018"], released, runs=1, jobs=1)
    assert not computed
