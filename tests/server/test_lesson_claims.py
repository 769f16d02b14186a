"""What the lessons say will happen, over many students' seeds."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from baldwin_lab.model.plugins import OwnCode
from baldwin_lab.model.seeds import run_seed
from baldwin_lab.server.lessons import pictures
from baldwin_lab.server.lessons.reading import read_lessons
from baldwin_lab.server.lessons.rehearsal import rehearse

EXAMPLE = Path(__file__).parents[2] / "examples" / "lessons" / "fewer-guesses.toml"
LESSONS = read_lessons([EXAMPLE], OwnCode())
STEPS = {step.title: step for lesson in LESSONS for step in lesson.step}
STUDENTS = {"Let evolution try": 300, "A world that will not hold still": 20}  # otherwise 40
UNLIKELY = 1e-3


@cache
def numbers(title):
    students = [run_seed(1, each) for each in range(STUDENTS.get(title, 40))]
    return pd.DataFrame([rehearse(STEPS[title], student, OwnCode()) for student in students])


@pytest.mark.parametrize("title", STEPS)
def test_the_usual_outcome_is_as_usual_as_the_lesson_says(title):
    step = STEPS[title]
    usual = numbers(title)[step.measure].map(step.outcome) == step.usual_choice
    stated = step.choice[step.usual_choice].usual
    assert stats.binomtest(usual.sum(), len(usual), stated).pvalue > UNLIKELY


# The explanations' other statements. Each expression is positive if its statement is true.
@pytest.mark.parametrize(
    ("title", "expression"),
    [
        ("Learners beside non-learners", "0.01 - wrong_end"),
        ("One agent and its child", "learned - 1"),
        ("Innate and learned", "innate - start"),
        ("What if Lamarck were right?", "open_a - open_b"),
        ("What if Lamarck were right?", "5 - baldwin"),
        ("Will the last ? go?", "fitness - 19.5"),
        ("Now the target moves", "copiers - 0.5"),
        ("Now the target moves", "guessers_mean - mixed_mean"),
        ("A rule for copying", "guessing - copying"),
        ("A rule for copying", "copied - 0.9"),
        ("Three ways to live", "open_c - open_a"),
        ("Which rule evolves?", "always - never"),
        ("What K does", "peaks_7 - peaks_2"),
        ("What K does", "reach_0 - reach_2"),
        ("What K does", "reach_2 - reach_7"),
        ("A world that will not hold still", "varied - alike"),
    ],
)
def test_an_explanation_holds_by_three_standard_errors(title, expression):
    values = numbers(title).eval(expression)
    assert values.mean() > 3 * values.sem()


def test_the_lessons_take_ninety_minutes():
    assert sum(lesson.minutes for lesson in LESSONS[:-1]) == 90


def test_the_hill_has_the_known_values():
    hill = pictures.hill(0).numbers
    found = [hill[f"fitness_{plastic}"] for plastic in (0, 1, 5, 8, 10)]
    assert found == pytest.approx([20, 19.962, 19.392, 15.233, 7.868], abs=5e-4)


def test_rogers_curve_matches_a_population_that_really_copies():
    rng, share, size, generations = np.random.default_rng(1), 0.5, 1000, 10_000
    right, history = np.ones(size, bool), []
    for _ in range(generations):
        copied = rng.choice(right, size) & (rng.random() > 0.2)
        copies = rng.random(size) < share
        right = np.where(copies, copied, True)
        history.append(1 + 0.5 * copied[copies].mean())
    batches = np.reshape(history, (100, -1)).mean(axis=1)  # neighbouring generations correlate
    curve = pictures.rogers(0).figure["chart"]["lines"][1]["values"]
    assert curve[50] == pytest.approx(batches.mean(), abs=4 * stats.sem(batches))


def test_the_landscape_picture_has_the_known_numbers_of_peaks():
    found = numbers("What K does")
    assert (found["peaks_0"] == 1).all()
    assert found["peaks_7"].mean() == pytest.approx(2**8 / 9, abs=4 * found["peaks_7"].sem())
