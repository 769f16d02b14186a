"""The Sweep page's Python side."""

import pytest

from baldwin_lab.batch.execution.processes import DIED
from baldwin_lab.model.plugins import OwnCode, load
from baldwin_lab.server.config import Site
from baldwin_lab.server.sweep import form
from baldwin_lab.server.sweep.page import SweepPage
from tests.batch.helpers import OPEN_MODEL
from tests.server.harness import ask

FORM = {"preset": "le2018", "runs": "2", "seed": "1", "vary": [["trials", "10, 20"]], "fixed": []}


@pytest.fixture(autouse=True)
def no_sweep_left():
    yield
    for job in list(SweepPage.jobs):
        SweepPage(Site()).discard(job)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"vary": [["trials", " "]]}, "Give trials 1 to 12 values"),
        ({"vary": [["trials", "10, ten"]]}, "trials must be a whole number"),
        ({"vary": [["trials", "1,500"]]}, "Write 1500, or 1, 500"),
        ({"vary": [["trials", "10, 1,500"]]}, "Write 1500, or 1, 500"),
        ({"vary": [["trials", "1 500"]]}, "Write 1500, or 1, 500"),
        ({"vary": [["trials", "500, 2.000"]]}, "could mean 2000 or 2"),
        ({"vary": [["plasticity", "0,1"]]}, "Write 0.1, or 0, 1"),
        ({"fixed": [["population_size", "1,500"]]}, "could mean 1500 or 1.5"),
        ({"runs": "1.000"}, "could mean 1000 or 1"),
        ({"fixed": [["trials", "5"]]}, "chosen twice"),
        ({"fixed": [["population_size", "1000000"]]}, "population_size can be at most"),
        ({"fixed": [["landscape", "nk"]], "vary": [["trials", "1000"]], "runs": "99"}, "guesses"),
        (
            {"fixed": [["change_interval", "0"]], "vary": [["change_magnitude", "0.1, 0.5"]]},
            "it needs a change_interval",
        ),
        ({"runs": "100000"}, "generations in all"),
        ({"runs": "many"}, "runs"),
        ({"seed": "1.5"}, "seed"),
        ({"plot": "fitness"}, "no statistic"),
    ],
)
def test_a_bad_or_huge_sweep_is_refused_before_it_starts(change, message):
    assert message in SweepPage(Site()).answer("start", FORM | change)["error"]
    assert not SweepPage.jobs


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("trials", "1e3, 500", [1000, 500]),
        ("trials", "5,10,20", [5, 10, 20]),
        ("trials", "100; 200;", [100, 200]),
        ("plasticity", "0.1,0.25 1", [0.1, 0.25, 1]),
        ("plasticity", "0,0.5,1", [0, 0.5, 1]),
        ("rivals", "social,mixed; none", ["social,mixed", "none"]),
    ],
)
def test_lists_are_read_as_people_type_them(name, text, values):
    assert form.contents([[name, text]], [], OwnCode())["vary"] == {name: values}


def test_the_form_starts_from_watch_and_offers_own_parameters(tmp_path):
    (tmp_path / "mine.py").write_text(OPEN_MODEL)
    page = SweepPage(Site(own=load([tmp_path / "mine.py"])))
    offered = ask(page, "form")
    assert "doubt" in offered["parameters"] and "mean_trust" in offered["statistics"]
    link = "preset=le2018&seed=3&doubt=0.5&populations=2&b.learner=Fickle"
    assert ask(page, "from_watch", link=link)["form"] == {
        "preset": "le2018",
        "seed": "3",
        "vary": [["learner", "strategic, Fickle"]],
        "fixed": [["doubt", "0.5"]],
    }


def test_one_sweep_runs_at_a_time_and_one_whose_page_was_left_gives_way():
    first, second, long = SweepPage(Site()), SweepPage(Site()), FORM | {"runs": "1500"}
    started = ask(first, "start", **long)["job"]
    job = SweepPage.jobs[started]
    assert ask(first, "start", **long)["job"] == started  # a double click
    assert "Another sweep is running" in second.answer("start", FORM)["error"]
    first.close()
    assert not job.future.done()
    ask(second, "start", **FORM)
    assert job.future.done() and not job.folder.exists()
    assert "no longer has" in first.answer("progress", {"job": started})["error"]


def test_a_sweep_whose_process_dies_says_so():
    page = SweepPage(Site())
    started = ask(page, "start", **FORM)["job"]
    SweepPage.jobs[started]._pool.kill()
    SweepPage.jobs[started].future.exception(60)
    assert page.answer("progress", {"job": started})["error"] == DIED
