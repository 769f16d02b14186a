"""The Sweep page's Python side."""

import pytest

from baldwin_lab.server.config import Site
from baldwin_lab.server.sweep.page import SweepPage
from tests.server.harness import ask

FORM = {"preset": "le2018", "runs": "2", "seed": "1", "vary": [["trials", "10, 20"]], "fixed": []}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"vary": [["trials", " "]]}, "Give trials 1 to 12 values"),
        ({"vary": [["trials", "10, ten"]]}, "trials must be a whole number"),
        ({"vary": [["trials", "10, 1,500"]]}, "commas go only between values"),
        ({"fixed": [["trials", "5"]]}, "chosen twice"),
        ({"fixed": [["population_size", "1000000"]]}, "population_size can be at most"),
        ({"fixed": [["landscape", "nk"]], "vary": [["trials", "1000"]], "runs": "99"}, "guesses"),
        ({"runs": "100000"}, "generations in all"),
        ({"runs": "many"}, "runs"),
        ({"seed": "1.5"}, "seed"),
    ],
)
def test_a_bad_or_huge_sweep_is_refused_before_it_starts(change, message):
    page = SweepPage(Site())
    assert message in page.answer("start", FORM | change)["error"]
    assert page.job is None


def test_one_sweep_runs_at_a_time_and_closing_its_tab_ends_it():
    first, second = SweepPage(Site()), SweepPage(Site())
    ask(first, "start", **FORM | {"runs": "1500"})
    job = first.job
    assert "Another sweep is running" in second.answer("start", FORM)["error"]
    first.close()
    assert job.future.done()
    assert not job.folder.exists()
    ask(second, "start", **FORM)
    second.close()
