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


@pytest.mark.parametrize("size", [2, 4])
def test_a_run_is_open(tmp_path, size):
    seen = []
    run = oware.train(
        tmp_path,
        rules="bantumi",
        seeds_per_pit=size,
        config="alphazero",
        iterations=3,
        set={**TINY, "output.games": 1, "replay.window": 1},
        callback=lambda metrics, network: seen.append(network),
    )
    assert [network.training["iterations"] for network in seen] == [1, 2, 3]
    assert seen[0].sha256 != seen[-1].sha256 == run.network.sha256

    games, replay, last = run.games(), run.replay(), run.metrics[-1]
    assert [game.iteration for game in games] == [0, 0, 1, 1, 2, 2, 3, 3]
    assert {(game.rules, game.start[:2]) for game in games} == {("bantumi", f"{size}-")}
    assert sum(game.plies for game in games) == len(replay) == last["samples"]
    assert replay.observation[0].tolist()[:12] == [size] * 12
    assert set(replay.to_dict()) == {"observation", "action_mask", "policy", "value", "margin"}

    weights = 14 * 16 + 16 * 8 + 8 * 8
    assert (run.network.parameters, run.network.flops) == (weights + 16 + 8 + 8, 2 * weights)
    assert (run.network.encode(replay.observation) == replay.observation).all()
    learned = last["learner_steps"] * run.config["learner.batch_size"]
    assert last["flops"] == 2 * weights * (last["evaluations"] + 3 * learned)
    assert 0 < last["evaluations"] <= last["samples"] * (1 + last["simulations_per_move"])


def test_a_callback_keeps_its_default_and_a_run_says_why_it_has_no_games(tmp_path):
    seen = []
    run = oware.train(tmp_path, iterations=1, set=TINY, callback=lambda _, n=7: seen.append(n))
    assert seen == [7]
    with pytest.raises(oware.RunError, match=r"output\.games"):
        run.games()
