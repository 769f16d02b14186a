import pytest

from baldwin_lab.batch import publishing, resuming, sweep
from baldwin_lab.batch.execution import chunks
from baldwin_lab.batch.plots.choice import Drawing


@pytest.fixture
def tiny():
    return {
        "preset": "le2018",
        "runs": 5,
        "seed": 7,
        "set": {"population_size": 30, "genome_length": 6, "generations": 6, "change_interval": 3},
        "vary": {"learner": ["individual", "mixed"]},
    }


def no_figure(design, summaries, plot):
    description = {"alt": "A figure.", "table": {"caption": "", "headings": [], "rows": []}}
    return Drawing(dict.fromkeys(["png", "pdf", "csv"], b"a figure"), description)


@pytest.fixture
def quick(monkeypatch):
    """`sweep` in this process, with a chunk for each run and no time spent drawing."""
    monkeypatch.setattr(publishing, "_draw", no_figure)
    monkeypatch.setattr(chunks, "SECONDS_PER_CHUNK", 0)
    return lambda *given, **options: sweep.sweep(*given, **{"jobs": 1, "progress": False} | options)


@pytest.fixture
def computed(monkeypatch):
    """The (setting, run) of every run that a sweep in this process computes to be stored."""
    seen, encode = [], sweep.as_parquet

    def spy(chunk, tables):
        seen.extend((chunk.setting, run) for run in chunk.runs)
        return encode(chunk, tables)

    monkeypatch.setattr(sweep, "as_parquet", spy)
    return seen


@pytest.fixture
def replayed(monkeypatch):
    """The (setting, run) of every stored run that is replayed in this process."""
    seen, simulate = [], resuming.simulate

    def spy(chunk):
        seen.extend((chunk.setting, run) for run in chunk.runs)
        return simulate(chunk)

    monkeypatch.setattr(resuming, "simulate", spy)
    return seen
