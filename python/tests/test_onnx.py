"""Exported graphs, in onnxruntime."""

import subprocess

import numpy as np
import onnx
import onnxruntime
import pytest

import oware

QUIET = {"evaluation.share": 0, "evaluation.final_games": 0}


def boards(rules, count):
    """Half are from games, and half are scattered so unevenly that some pits lap the board."""
    env = oware.VecEnv(count // 200, rules, seed=0)
    played = [env.step(env.sample_actions()).observation.copy() for _ in range(100)]
    random = np.random.default_rng(0)
    shares = random.dirichlet(np.full(14, 0.5), count // 2)
    return np.concatenate([*played, random.multinomial(48, shares).astype(np.uint8)])


def predict(file, observations, masks):
    session = onnxruntime.InferenceSession(file)
    inputs = {"observation": observations.astype(np.float32), "action_mask": masks}
    return session.run(["policy", "value", "margin"], inputs)


def check(network, count, folder):
    file = oware.export(network, onnx=folder / "network.onnx")
    onnx.checker.check_model(file, full_check=True)
    observations = boards(network.rules, count)
    masks = oware.action_masks(observations, network.rules)
    expected = network.predict(observations, masks)
    assert len(masks) == count and expected.value.std() > 0.01
    for name, found in zip(vars(expected), predict(file, observations, masks), strict=True):
        np.testing.assert_allclose(found, getattr(expected, name), rtol=0, atol=1e-4, err_msg=name)


@pytest.mark.parametrize("count", [4000, pytest.param(100_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", oware.RULES)
def test_a_graph_predicts_as_its_network_does(rules, count, tmp_path):
    check(oware.Network.shipped(rules), count, tmp_path)
    for version in range(3):
        shape = {"network.version": version, "network.hidden": [64, 16], "network.blocks": version}
        run = oware.train(tmp_path / f"{version}", rules=rules, samples=2e4, set=QUIET | shape)
        check(run.network, count, tmp_path)


def test_the_command_writes_it_and_replaces_no_other_file(cli, tmp_path):
    file = tmp_path / "net.onnx"
    for rules in ("oware", "bantumi"):
        cli("export", "net", "--rules", rules, "--onnx", file)
        metadata = onnxruntime.InferenceSession(file).get_modelmeta().custom_metadata_map
        assert metadata["weights_sha256"] == oware.Network.shipped(rules).sha256
    nothing = predict(file, np.zeros((0, 14)), np.zeros((0, 6), bool))
    assert [one.shape for one in nothing] == [(0, 6), (0,), (0,)]

    oware.Network.shipped().save(file)
    for player, problem in [(file, "no earlier export"), ("greedy", "has no network")]:
        with pytest.raises(subprocess.CalledProcessError) as caught:
            cli("export", player, "--onnx", file)
        assert problem in caught.value.stderr
    assert oware.Network.load(file).rules == "oware"
