"""Users' own learners and landscapes in sweeps."""

import pickle
import sys

import cloudpickle
import pytest

from baldwin_lab import Guess, Landscape, Learner, sweep
from baldwin_lab.batch.execution.pickling import pack
from baldwin_lab.batch.storage.fingerprints import fingerprint
from baldwin_lab.errors import InputError, OwnCodeError
from baldwin_lab.model.parameters.resolve import resolve
from baldwin_lab.model.plugins import load
from tests.batch.helpers import FAULTY, data_in

SCEPTIC = """
import functools
import numpy as np
from baldwin_lab import Guess, Imitate, Learner

TRUST = 0.8
WEIGHTS = np.array([1.0, 2.0])
RUNS = 10

@functools.cache
def doubt(factor=1):
    return 0.1 * factor

class Base(Learner):
    patience = 3

class Sceptic(Base):
    @property
    def mood(self):
        return {"calm", "keen"}

    def learn(self, world):
        if self.random.random() < TRUST - doubt() * WEIGHTS[0]:
            return Imitate(world.demonstrator)
        return Guess()
"""


def loaded(path, text, name="Sceptic"):
    path.write_text(text)
    return load([path]).learners[name]


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("< TRUST", "> TRUST", True),
        ("TRUST = 0.8", "TRUST = 0.7", True),
        ("[1.0, 2.0]", "[1.5, 2.0]", True),
        ("0.1 * factor", "0.2 * factor", True),
        ("factor=1", "factor=2", True),
        ("patience = 3", "patience = 4", True),
        ("keen", "glum", True),
        ("RUNS = 10", "RUNS = 20", False),
        ("class Base", "# A comment.\n\n\nclass Base", False),
    ],
)
def test_a_fingerprint_follows_what_a_class_does(tmp_path, old, new, matters):
    before = fingerprint(loaded(tmp_path / "a.py", SCEPTIC))
    after = fingerprint(loaded(tmp_path / "b.py", SCEPTIC.replace(old, new)))
    assert (before != after) == matters


def test_a_sweep_is_not_resumed_with_changed_code(quick, tiny, tmp_path):
    tiny["vary"] = {"learner": ["Sceptic"]}
    file, out = tmp_path / "sceptic.py", tmp_path / "out"
    used = loaded(file, SCEPTIC)
    quick(tiny | {"runs": 1}, out, classes=[used])
    quick(tiny | {"runs": 2}, out, classes=[used])
    quick(tiny | {"runs": 3}, out, classes=[loaded(file, SCEPTIC)])
    changed = [loaded(file, SCEPTIC.replace("0.8", "0.2"))]
    with pytest.raises(InputError, match="The code of Sceptic has changed"):
        quick(tiny, out, classes=changed)
    with pytest.raises(InputError, match="needs the code of Sceptic"):
        quick(out / "manifest.json")
    with pytest.warns(UserWarning, match="The code of Sceptic is not what"):
        quick(out / "manifest.json", classes=changed)


def test_a_class_that_failed_at_once_may_be_mended_in_the_same_folder(quick, tiny, tmp_path):
    tiny["vary"] = {"learner": ["mixed", "Faulty"]}
    file, out = tmp_path / "faulty.py", tmp_path / "out"
    with pytest.raises(OwnCodeError, match=r"faulty\.py:5: ZeroDivisionError"):
        quick(tiny, out, classes=[loaded(file, FAULTY, "Faulty")])
    mended = loaded(file, FAULTY.replace("1 / 0", "world.imitation"), "Faulty")
    assert len(quick(tiny, out, classes=[mended]).runs) == 70


def test_a_class_from_a_module_travels_without_it(tmp_path, monkeypatch):
    (tmp_path / "my_learners.py").write_text(SCEPTIC)
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        sceptic = __import__("my_learners").Sceptic
        sent = pack(resolve({"learner": sceptic}))
    del sys.modules["my_learners"]
    arrived = pickle.loads(sent).learner.learn
    assert arrived.__globals__["doubt"](3) == pytest.approx(0.3)
    assert arrived.__code__.co_filename == str(tmp_path / "my_learners.py")
    assert "my_learners" not in cloudpickle.list_registry_pickle_by_value()


def test_a_class_that_cannot_travel_is_refused(tmp_path):
    stuck = loaded(tmp_path / "stuck.py", SCEPTIC.replace("= 3", "= (n for n in [3])"))
    with pytest.raises(InputError, match="cannot be sent to another process"):
        pack(resolve({"learner": stuck}))


def test_classes_passed_in_python_give_the_same_data_on_two_jobs(quick, tmp_path):
    class Guesser(Learner):
        def learn(self, world):
            return Guess()

    class Ones(Landscape):
        def fitness(self, phenotypes):
            return phenotypes.sum(axis=1)

    settings = {"landscape": Ones, "population_size": 20, "generations": 4, "trials": 3}
    contents = {"runs": 4, "seed": 1, "set": settings, "vary": {"learner": ["individual", Guesser]}}
    quick(contents, tmp_path / "one")
    results = quick(contents, tmp_path / "two", jobs=2)
    assert data_in(tmp_path / "one") == data_in(tmp_path / "two")
    assert set(results.differences["learner"]) == {"Guesser"}
    assert (results.differences["mean"] == 0).all()  # it is the individual learner over again


def test_two_classes_of_one_name_are_refused():
    def make():
        class Twin(Learner):
            def learn(self, world):
                return Guess()

        return Twin

    with pytest.raises(InputError, match="Two learners are named Twin"):
        sweep({"treatments": {"low": {"learner": make()}, "high": {"learner": make()}}})
