import time

import psutil
import pytest

from baldwin_lab.batch.design import check
from baldwin_lab.batch.sweep import run_sweep

DATA = ("runs.parquet", "summary.csv", "differences.csv", "outcomes.csv")

# While the file that GATE names exists, a run with 7 trials waits, and leaves its process id.
GATED = """
import os, pathlib, time
from baldwin_lab import Guess, Learner

class Gated(Learner):
    def learn(self, world):
        if self.model.parameters.trials == 7 and self.unique_id == 1:
            gate = pathlib.Path(os.environ["GATE"])
            while gate.exists():
                gate.with_name(f"waiting-{os.getpid()}").touch()
                time.sleep(0.02)
        return Guess()
"""
GATED_SWEEP = {
    "runs": 3,
    "seed": 1,
    "plot": ["mean_fitness"],
    "set": {"learner": "Gated", "population_size": 20, "genome_length": 5, "generations": 3},
    "vary": {"trials": [5, 6, 7]},
}
FAULTY = """from baldwin_lab import Learner

class Faulty(Learner):
    def learn(self, world):
        return 1 / 0
"""


def data_in(folder):
    return {name: (folder / name).read_bytes() for name in DATA}


def everything_in(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != ".lock"
    }


def interrupt(contents, folder, after):
    def progress(done):
        if done >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_sweep(check(contents), folder, jobs=1, progress=progress)


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def waiting_process(folder):
    """The process that stands at the gate in `folder`, once there is one."""
    marker = until(lambda: next(folder.glob("waiting-*"), None))
    return psutil.Process(int(marker.name.removeprefix("waiting-")))


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


OPEN_MODEL = """
import networkx as nx
from baldwin_lab import Gene, Guess, Imitate, Learner, Network, Parameter, statistic

class Fickle(Learner):
    doubt = Parameter(0.2, low=0, high=1, help="Chance of ignoring a good demonstrator.")
    trust = Gene(0.5, low=0, high=1, step=0.02)

    def learn(self, world):
        if world.demonstrator_is_adaptive and self.random.random() < self.trust * (1 - self.doubt):
            return Imitate(world.demonstrator)
        return Guess()

class Ring(Network):
    def draw(self):
        return nx.cycle_graph(self.size)

@statistic
def first_is_open(model):
    return (model.genotypes[:, 0] == "?").mean()
"""
