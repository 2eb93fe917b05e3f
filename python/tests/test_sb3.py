"""The Stable-Baselines3 adapter, on the library's own base class."""

import importlib
import importlib.util
import subprocess
import sys
from types import ModuleType
from unittest.mock import MagicMock

import gymnasium
import numpy as np
import pytest

import oware


@pytest.fixture(scope="module")
def sb3():
    """Without PyTorch, load only the library's vec_env package, which never calls it."""
    with pytest.MonkeyPatch.context() as patch:
        if importlib.util.find_spec("torch") is None:
            package = ModuleType("stable_baselines3")
            package.__path__ = importlib.util.find_spec(
                "stable_baselines3"
            ).submodule_search_locations
            package.__version__ = "without torch"
            patch.setitem(sys.modules, "stable_baselines3", package)
            for name in (
                "torch",
                "stable_baselines3.common.utils",
                "stable_baselines3.common.preprocessing",
            ):
                patch.setitem(sys.modules, name, MagicMock())
        yield importlib.import_module("stable_baselines3.common.vec_env")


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
        for board in np.flatnonzero(found[2]):
            np.testing.assert_equal(found[3][board], expected[3][board])
            endings.add(found[3][board]["TimeLimit.truncated"])
    assert endings == {False, True}


@pytest.mark.torch
def test_maskable_ppo_learns(root):
    example = [sys.executable, root / "python/examples/maskable_ppo.py", "--steps", "300000"]
    lines = subprocess.run(example, check=True, capture_output=True, text=True).stdout.splitlines()
    before, after = (float(line.split(", ")[1].split("%")[0]) for line in lines[:2])
    assert after > before + 20


@pytest.mark.torch
def test_pytorch_gives_the_same_outputs(root):
    subprocess.run([sys.executable, root / "python/examples/to_pytorch.py"], check=True)
