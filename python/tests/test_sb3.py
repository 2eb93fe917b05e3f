"""The Stable-Baselines3 adapter, on the library's own base class."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest

import oware


def test_it_equals_dummy_vec_env(sb3):
    options = {"opponent": "greedy", "seat": "alternate", "ply_limit": 70}
    ours = oware.sb3.VecEnv(5, **options)
    theirs = sb3.DummyVecEnv([lambda: gymnasium.make("oware:Oware-v0", **options)] * 5)
    assert ours.has_attr("action_masks") and not ours.has_attr("nothing")
    assert ours.seed(4) == theirs.seed(4)
    np.testing.assert_array_equal(ours.reset(), theirs.reset())
    generator, endings = np.random.default_rng(0), set()
    for _ in range(300):
        masks = np.stack(ours.env_method("action_masks"))
        np.testing.assert_array_equal(masks, theirs.env_method("action_masks"), strict=True)
        actions = (generator.random((5, 6)) + masks).argmax(1)
        found, expected = ours.step(actions), theirs.step(actions)
        for array, wanted in zip(found[:3], expected[:3], strict=True):
            np.testing.assert_array_equal(array, wanted, strict=True)
        np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
        for board in np.flatnonzero(found[2]):
            np.testing.assert_equal(found[3][board], expected[3][board])
            endings.add(found[3][board]["TimeLimit.truncated"])
    assert endings == {False, True}


@pytest.mark.torch
def test_the_example_learns(root):
    example = [sys.executable, root / "python/examples/maskable_ppo.py", "--steps=300000"]
    lines = subprocess.run(example, check=True, capture_output=True, text=True).stdout.splitlines()
    before, after = (float(line.split(", ")[1].split("%")[0]) for line in lines[:2])
    assert after > before + 20


@pytest.mark.torch
@pytest.mark.parametrize("version", [1, 2, 3])
def test_pytorch_gives_the_same_outputs(root, version):
    checkpoint = root / f"crates/oware-net/tests/data/v{version}.safetensors"
    subprocess.run([sys.executable, root / "python/examples/to_pytorch.py", checkpoint], check=True)


def test_env_method_swaps_the_opponent_through_any_wrappers(sb3):
    theirs = sb3.DummyVecEnv([lambda: gymnasium.make("oware:Oware-v0", seat="north")] * 2)
    for envs in (theirs, oware.sb3.VecEnv(2, seat="north")):
        envs.env_method("set_opponent", lambda _, masks: np.full(len(masks), 5))
        envs.env_method("set_opponent", [lambda _, masks: [3]], indices=[0])
        envs.reset()
        assert [game.moves for game in envs.get_attr("game")] == ["D", "F"]


@pytest.mark.usefixtures("sb3")
def test_set_attr_swaps_the_opponent_or_raises():
    envs = oware.sb3.VecEnv(2, seat="north")
    envs.set_attr("opponent", "minimax:depth=2", indices=1)
    assert envs.get_attr("opponent") == ["random", "minimax:depth=2"]
    envs.opponent = lambda _, masks: np.full(len(masks), 2)
    envs.set_options({"position": np.array([1, 1, 1, 1, 1, 1, 7, 7, 7, 7, 7, 7, 0, 0])})
    envs.reset()
    assert [game.start_position[:3] + game.moves for game in envs.get_attr("game")] == ["1-1C"] * 2
    with pytest.raises(oware.SettingError, match="seat"):
        envs.set_attr("seat", "south")
