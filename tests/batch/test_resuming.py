"""Nothing that is finished is lost, and nothing that differs is mixed in."""

import errno
import json
import os
import shutil
from itertools import count
from pathlib import Path

import pandas as pd
import pytest

from baldwin_lab.batch import sweep
from baldwin_lab.batch.design import check
from baldwin_lab.batch.execution import chunks
from baldwin_lab.batch.storage import files, manifest, resuming, store
from baldwin_lab.errors import InputError
from tests.batch.helpers import data_in, everything_in

STORED = Path(__file__).parent / "stored"


def interrupt(contents, folder, after):
    def progress(done):
        if done >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep.run_sweep(check(contents), folder, jobs=1, progress=progress)


def test_an_interrupted_sweep_computes_only_the_rest(quick, computed, tiny, tmp_path):
    interrupt(tiny, tmp_path / "broken", after=7)
    assert not (tmp_path / "broken" / "runs.parquet").exists()
    quick(tiny, tmp_path / "broken")
    assert len(computed) == len(set(computed)) == 10
    assert not (tmp_path / "broken" / "chunks").exists()
    quick(tiny, tmp_path / "whole")
    assert data_in(tmp_path / "broken") == data_in(tmp_path / "whole")


def test_a_drawn_seed_is_kept_on_resuming(quick, tiny, tmp_path):
    del tiny["seed"]
    interrupt(tiny, tmp_path, after=5)
    assert quick(tiny, tmp_path).runs["seed"].nunique() == 5


@pytest.mark.parametrize("agents", [False, True])
def test_raising_runs_computes_only_the_new_ones(quick, computed, tiny, tmp_path, agents):
    tiny["agents"] = agents
    quick(tiny | {"runs": 3}, tmp_path / "raised")
    computed.clear()
    raised = quick(tiny, tmp_path / "raised")
    assert sorted(computed) == [(0, 3), (0, 4), (1, 3), (1, 4)]
    whole = quick(tiny, tmp_path / "whole")
    assert data_in(tmp_path / "raised") == data_in(tmp_path / "whole")
    assert not agents or raised.agents.equals(whole.agents)


def test_an_unfinished_sweep_may_be_lowered_and_raised(
    quick, computed, tiny, tmp_path, monkeypatch
):
    monkeypatch.setattr(chunks, "SECONDS_PER_CHUNK", 100)
    interrupt(tiny, tmp_path / "changed", after=5)
    assert quick(tiny | {"runs": 2}, tmp_path / "changed").runs["run"].max() == 1
    quick(tiny, tmp_path / "changed")
    assert len(computed) == len(set(computed)) == 10
    quick(tiny, tmp_path / "whole")
    assert data_in(tmp_path / "changed") == data_in(tmp_path / "whole")


def test_a_disk_that_fills_at_any_write_loses_nothing(quick, tiny, tmp_path, monkeypatch):
    tiny |= {"runs": 1, "agents": True, "plot": ["mean_fitness"]}
    whole = quick(tiny, tmp_path / "whole")
    for room in count():
        writes, folder = count(), tmp_path / str(room)

        def fsync(descriptor, room=room, writes=writes):
            if next(writes) >= room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            try:
                quick(tiny, folder)
                break
            except files.Stopped as error:
                assert os.strerror(errno.ENOSPC) in str(error)
        for path, contents in everything_in(folder).items():
            if path.name == manifest.NAME:
                assert not json.loads(contents)["complete"]
            elif path.parent.name != "chunks" and path.name != files.LOCK:
                assert contents == (whole.folder / path.relative_to(folder)).read_bytes()
        assert quick(tiny, folder).agents.equals(whole.agents)
        assert data_in(folder) == data_in(whole.folder)
    assert room > 10


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"seed": 8}, "its seed is 7, not 8"),
        ({"preset": "curran2007-wave"}, "it has landscape=needle, not nk"),
        ({"vary": {"learner": ["mixed", "individual"]}}, "it has learner=individual, not mixed"),
        ({"vary": {"learner": ["individual"]}}, "it has 2 settings, not 1"),
        ({"agents": True}, "it has agents = false"),
        ({"runs": 4}, "holds 5 runs"),
    ],
)
def test_a_different_sweep_is_refused(quick, tiny, tmp_path, change, said):
    quick(tiny, tmp_path)
    before = everything_in(tmp_path)
    with pytest.raises(InputError, match=said):
        quick(tiny | change, tmp_path)
    assert everything_in(tmp_path) == before


def test_other_figures_need_no_new_runs(quick, computed, tiny, tmp_path):
    quick(tiny, tmp_path)
    quick(tiny | {"plot": ["best_fitness"]}, tmp_path)
    assert len(computed) == 10
    names = {path.stem for path in tmp_path.glob("figures/*")}
    assert names == {"best_fitness-curves", "mean_fitness-outcomes"}


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("summary.csv", "mine", "holds other files, such as summary.csv"),
        ("manifest.json", '{"name": "an app"}', "not the manifest of a sweep"),
        ("manifest.json", '{"format": 3}', "newer than this Baldwin Lab"),
    ],
)
def test_other_files_are_left_alone(quick, tiny, tmp_path, name, text, said):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=said):
        quick(tiny, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} - {files.LOCK} == {name}
    assert (tmp_path / name).read_text() == text


def test_a_folder_in_use_is_refused(quick, tiny, tmp_path):
    with files.claim(tmp_path, manifest.NAME), pytest.raises(InputError, match="Another sweep"):
        quick(tiny, tmp_path)


def test_a_damaged_chunk_is_named(quick, tiny, tmp_path):
    interrupt(tiny, tmp_path, after=3)
    chunk = next(tmp_path.glob("chunks/*"))
    chunk.write_bytes(chunk.read_bytes()[:100])
    with pytest.raises(InputError, match=f"{chunk.name} is damaged"):
        quick(tiny, tmp_path)
    chunk.unlink()
    assert len(quick(tiny, tmp_path).runs) == 70


def test_after_an_upgrade_runs_are_added_only_if_old_ones_replay(
    quick, tiny, tmp_path, monkeypatch
):
    quick(tiny, tmp_path)
    monkeypatch.setattr(manifest, "model_fingerprint", lambda: "upgraded")

    def other_model(chunk):
        return {"runs": store.simulate(chunk)["runs"].assign(diversity=-1.0)}

    with monkeypatch.context() as patch:
        patch.setattr(resuming, "simulate", other_model)
        quick(tiny, tmp_path)  # it still opens
        with pytest.raises(InputError, match="made by other software"):
            quick(tiny | {"runs": 6}, tmp_path)
    quick(tiny | {"runs": 6}, tmp_path)
    assert len(manifest.read(tmp_path / manifest.NAME).software) == 2


@pytest.mark.parametrize("state", ["finished", "interrupted"])
@pytest.mark.parametrize("source", ["sweep.toml", "finished/manifest.json"])
def test_what_format_1_stored_still_opens(quick, computed, tmp_path, state, source):
    shutil.copytree(STORED / state, tmp_path / "out")
    results = quick(STORED / source, tmp_path / "out")
    assert computed == []
    pd.testing.assert_frame_equal(results.runs, pd.read_parquet(STORED / "finished/runs.parquet"))


@pytest.mark.parametrize("state", ["finished", "interrupted"])
def test_a_stored_sweep_grows_once_runs_have_more_columns(quick, tmp_path, monkeypatch, state):
    simulate = store.simulate
    monkeypatch.setattr(store, "simulate", lambda c: {"runs": simulate(c)["runs"].assign(new=1.0)})
    shutil.copytree(STORED / state, tmp_path / "out")
    contents = json.loads((STORED / "finished/manifest.json").read_text("utf-8"))["sweep"]
    runs = quick(contents | {"runs": 3}, tmp_path / "out").runs
    old = pd.read_parquet(STORED / "finished/runs.parquet")
    pd.testing.assert_frame_equal(runs.query("run < 2")[old.columns].reset_index(drop=True), old)
    assert runs["new"].notna().equals(runs["run"] == 2)
