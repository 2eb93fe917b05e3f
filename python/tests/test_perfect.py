"""Perfect play, and the small games."""

import json
import pickle
import re
import subprocess
import sys

import gymnasium
import jax
import numpy as np
import pytest
import safetensors.numpy

import oware
import oware.jax
import oware.pettingzoo


@pytest.mark.parametrize("size", [1, 2, 3])
def test_every_environment_starts_the_small_game(size):
    start = [size] * 12 + [24 - 6 * size] * 2
    single = gymnasium.make("oware:Oware-v0", seeds_per_pit=size)
    vector = pickle.loads(pickle.dumps(gymnasium.make_vec("oware:Oware-v0", 2, seeds_per_pit=size)))
    zoo = oware.pettingzoo.env(seeds_per_pit=size)
    zoo.reset()
    samples = oware.selfplay(games=1, seeds_per_pit=size, opening_plies=0)
    for observation in [
        oware.Game(seeds_per_pit=size).observation(),
        oware.VecEnv(2, seeds_per_pit=size).reset().observation[1],
        single.reset()[0],
        vector.reset()[0][1],
        zoo.last()[0]["observation"],
        jax.jit(oware.jax.make(seeds_per_pit=size).init)(jax.random.key(0)).observation,
        samples.observation[0],
    ]:
        assert observation.tolist() == start


def test_bad_sizes_are_refused():
    for make in (oware.Game, oware.jax.make, lambda **size: oware.VecEnv(1, **size)):
        with pytest.raises(oware.SettingError, match="seeds_per_pit must be from 1 to 4"):
            make(seeds_per_pit=5)
    with pytest.raises(oware.SettingError, match="not both"):
        oware.Game(position=oware.Game().position, seeds_per_pit=2)


@pytest.mark.parametrize(("rules", "size"), [("bantumi", 2), ("awari-oracle", 1)])
def test_perfect_never_gets_less_than_it_promised(rules, size, tmp_path):
    oware.solve(tmp_path / "table", rules=rules, seeds=12)
    perfect = oware.Player(f"perfect:table={tmp_path / 'table'}")
    promised = perfect.analyze(oware.Game(rules, seeds_per_pit=size)).margin
    options = {"rules": rules, "seeds_per_pit": size, "opponent": perfect, "seat": "north"}
    envs, rng = gymnasium.make_vec("oware:Oware-v0", 64, **options), np.random.default_rng(0)
    info, results = envs.reset(seed=0)[1], []
    while len(results) < 200:
        actions = (rng.random((64, 6)) * info["action_mask"]).argmax(1)
        _, reward, terminated, _, info = envs.step(actions)
        results.extend(-reward[terminated])
    assert min(results) >= np.sign(promised) and np.mean(results) > 0.8


def test_accuracy_on_solved_positions_is_the_commands(cli):
    found = oware.accuracy("net:sims=0", rules="bantumi", mistakes=2)
    printed = cli("accuracy", "net:sims=0", "--rules=bantumi", "--mistakes=2", "--json")
    assert found == oware.SolvedAccuracy(json.loads(printed))
    assert [phase.seeds for phase in found.by_phase] == [(37, 48), (26, 36), (1, 25)]
    assert found.mistakes[0].seeds_lost >= found.mistakes[1].seeds_lost > 0


@pytest.mark.slow
def test_the_example_gets_closer_to_perfect_play(root, tmp_path):
    example = root / "python/examples/distance_from_perfect.py"
    printed = subprocess.check_output([sys.executable, example], cwd=tmp_path, text=True)
    at_random, first, *_, last = map(float, re.findall(r"loses ([\d.]+) seeds", printed))
    assert last < 0.9 * first and first < 0.7 * at_random
    assert (tmp_path / "distance_from_perfect.png").exists()


def test_a_network_of_ones_own_remembers_its_game():
    tensors = safetensors.numpy.load(oware.Network.shipped("oware").to_bytes())
    network = oware.Network.from_tensors(tensors, "oware", seeds_per_pit=2)
    assert pickle.loads(pickle.dumps(network)).seeds_per_pit == 2
    assert oware.selfplay(network, 1).seeds_per_pit == 2
    assert (
        oware.evaluate(
            oware.Player.from_evaluator(network, simulations=0), "random", 2
        ).seeds_per_pit
        == 2
    )
