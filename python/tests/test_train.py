"""A run and its folder, whatever its callback does."""

import multiprocessing
import os

import pytest

import oware

TINY = {
    "network.hidden": [16, 8],
    "selfplay.games": 2,
    "evaluation.share": 0,
    "evaluation.final_games": 0,
}


def test_a_run_stays_in_its_folder_when_the_program_leaves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    finished = oware.train("sub/same", iterations=2, set=TINY).network.sha256
    sub = tmp_path / "sub"
    run = oware.train("same", seed=1, iterations=3, set=TINY, callback=lambda _: os.chdir(sub))
    assert oware.Network.load(sub / "same").sha256 == finished
    assert (run.path, len(run.metrics)) == (tmp_path / "same", 3)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_keep_the_folder_locked(tmp_path):
    pools, fork = [], multiprocessing.get_context("fork")
    oware.train(tmp_path, iterations=1, set=TINY, callback=lambda _: pools.append(fork.Pool(1)))
    with pools[0]:
        assert len(oware.train(tmp_path, iterations=2, resume=True).metrics) == 2
