"""Self-play as NumPy samples, and networks from tensors."""

import os
import signal
import threading
import time

import numpy as np
import pytest
import safetensors.numpy
import tomllib

import oware
from oware._selfplay import SelfplaySettings

FIELDS = ("observation", "action_mask", "policy", "value", "margin", "game")


def uniform(observations, masks):
    return np.full(masks.shape, 1 / 6), np.zeros(len(masks))


@pytest.mark.parametrize("rules", ["abapa", "bantumi"])
@pytest.mark.parametrize("network", [None, uniform])
def test_samples_are_the_choices_of_their_games_with_the_movers_result(rules, network):
    samples = oware.selfplay(network, 6, rules=rules, seed=0, opening_plies=0, lambda_=1)
    index = 0
    for number, moves in enumerate(samples.moves):
        game, margin = oware.Game(rules), oware.Game(rules, moves=moves).margin
        for letter in moves:
            if len(game.legal_actions()) > 1:
                assert samples.game[index] == number
                np.testing.assert_array_equal(samples.observation[index], game.observation())
                np.testing.assert_array_equal(samples.action_mask[index], game.action_mask())
                assert margin is None or samples.margin[index] == margin * (1 - 2 * game.to_move)
                index += 1
            game.play(letter)
    assert index == len(samples) > 60
    np.testing.assert_allclose(samples.policy.sum(1), 1, atol=1e-3)
    assert not samples.policy[~samples.action_mask].any()
    assert samples.value.dtype == np.float32 and np.abs(samples.value).max() == 1


@pytest.mark.parametrize("network", [None, oware.Network.shipped().predict])
def test_a_seed_gives_the_same_samples_however_the_work_is_shared(network):
    options = {"games": 9, "simulations": 8, "ply_limit": 30}
    one = oware.selfplay(network, seed=1, threads=1, concurrent_games=2, **options)
    other = oware.selfplay(network, seed=1, threads=3, one_hot=True, **options)
    for field in FIELDS[1:]:
        np.testing.assert_array_equal(getattr(one, field), getattr(other, field))
    np.testing.assert_array_equal(oware.one_hot(one.observation), other.observation)
    unseeded = oware.selfplay(network, **options)
    assert (
        one.moves != unseeded.moves == oware.selfplay(network, seed=unseeded.seed, **options).moves
    )


def test_a_function_gets_batches_and_plays_like_the_network_behind_it():
    network, sizes = oware.Network.shipped(), []

    def evaluator(observations, masks):
        sizes.append(len(masks))
        found = network.predict(observations, masks)
        return found.policy, found.value[:, None], found.margin

    options = {"games": 100, "rules": "oware", "seed": 0, "simulations": 8, "ply_limit": 16}
    batched, fast = oware.selfplay(evaluator, **options), oware.selfplay(network, **options)
    assert max(sizes) == 50
    # The fast pass rounds, which can tip a close choice.
    assert sum(one == other for one, other in zip(batched.moves, fast.moves, strict=True)) > 80


def test_the_defaults_are_the_trainers(root):
    trainer = tomllib.loads((root / "configs/quick.toml").read_text())["selfplay"]
    keys = trainer.keys() - {
        "games",
        "simulations",
        "final_simulations",
        "evaluator",
        "policy_target",
    }
    spelled = {name: trainer[name.rstrip("_")] for name in SelfplaySettings.__annotations__}
    assert len(spelled) == len(keys)
    one, other = (oware.selfplay(games=3, seed=0, **given).to_dict() for given in ({}, spelled))
    np.testing.assert_equal(one, other)


def test_the_game_is_that_of_a_networks_predict_and_any_other_function_must_name_it():
    tensors = safetensors.numpy.load(oware.Network.shipped("abapa").to_bytes())
    small = oware.Network.from_tensors(tensors, "abapa", seeds_per_pit=1)
    samples = oware.selfplay(small.predict, 2, opening_plies=0)
    assert (samples.rules, samples.seeds_per_pit, samples.observation[0, 0]) == ("abapa", 1, 1)
    with pytest.raises(oware.SettingError, match="give rules"):
        oware.selfplay(uniform, 2)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda n: np.ones((n, 6)), "must return"),
        (lambda n: (np.ones((n, 5)), np.zeros(n)), "policy must have shape"),
        (lambda n: (np.ones((n, 6)), np.zeros(n + 1)), "value must have shape"),
        (lambda n: (-np.ones((n, 6)), np.zeros(n)), "not logits"),
        (lambda n: (np.ones((n, 6)), np.full(n, 3)), "value must be from -1 to 1"),
        (lambda n: (np.ones((n, 6)), np.zeros(n), np.full(n, np.nan)), "margin holds a NaN"),
    ],
)
def test_a_bad_answer_is_explained(answer, message):
    with pytest.raises(oware.SettingError, match=message):
        oware.selfplay(lambda observations, masks: answer(len(masks)), 4, rules="oware")


def test_bad_arguments_and_a_functions_own_error_are_raised():
    for bad in [{"games": 0}, {"simulations": -1}, {"noise_alpha": np.nan}, {"rules": "chess"}]:
        with pytest.raises(oware.SettingError):
            oware.selfplay(**bad)
    for bad in [{"games": 2.5}, {"network": 7}]:
        with pytest.raises(TypeError):
            oware.selfplay(**bad)
    with pytest.raises(ZeroDivisionError):
        oware.selfplay(lambda observations, masks: 1 / 0, rules="oware")


@pytest.mark.parametrize("network", [None, uniform])
def test_ctrl_c_stops_it(network):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        oware.selfplay(network, 1000, rules="oware", simulations=100_000)
    assert time.monotonic() - started < 30


@pytest.mark.parametrize(("version", "rules"), [(1, "oware"), (2, "oware"), (2, "bantumi")])
def test_a_residual_checkpoint_is_what_the_format_says_and_comes_back_from_tensors(
    cli, tmp_path, version, rules
):
    settings = ["network.hidden=24,12", "network.blocks=2", "evaluation.final_games=0"]
    settings += ["selfplay.games=16", f"network.version={version}", f"rules={rules}"]
    cli("train", "--out", tmp_path, "--iterations=20", *(f"--set={one}" for one in settings))
    network = oware.Network.load(tmp_path)
    tensors = safetensors.numpy.load(network.to_bytes())

    def linear(name, x):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    samples = oware.selfplay(tmp_path, 3)
    flags = network.encode(samples.observation)
    np.testing.assert_array_equal(flags[:, :312], oware.one_hot(samples.observation)[:, :312])
    x = linear("hidden.1", linear("hidden.0", flags).clip(0)).clip(0)
    for block in range(network.blocks):
        x = (x + linear(f"blocks.{block}.1", linear(f"blocks.{block}.0", x).clip(0))).clip(0)
    found = network.predict(samples.observation, samples.action_mask)
    if version == 1:
        logit, margin = linear("value", x), 16 * linear("margin", x)
    else:
        stores = samples.observation[:, 12:].astype(int)
        margin = 16 * linear("gain", x) + stores[:, :1] - stores[:, 1:]
        logit = margin / 8 * np.exp(linear("sharpness", x).clip(max=4))
    np.testing.assert_allclose(found.value, np.tanh(logit)[:, 0], atol=1e-4)
    np.testing.assert_allclose(found.margin, margin[:, 0], atol=1e-3)

    copy = oware.Network.from_tensors(tensors, rules)
    assert copy.version == version
    np.testing.assert_array_equal(copy.encode(samples.observation), flags)
    assert (copy.sha256, copy.hidden, copy.blocks) == (network.sha256, (24, 12), 2)
    for changes, message in [
        ({"policy.weight": tensors["policy.weight"].T}, r"`policy.weight` of shape \(6, 12\)"),
        ({"norm.bias": np.zeros(3)}, "no place for the tensor `norm.bias`"),
        ({"policy.bias": np.full(6, np.inf)}, "not a number"),
    ]:
        with pytest.raises(oware.CheckpointError, match=message):
            oware.Network.from_tensors(tensors | changes, "oware")


@pytest.mark.parametrize("rules", ["abapa", "bantumi"])
def test_each_sample_says_where_it_is_from_and_how_its_game_ended(rules):
    samples = oware.selfplay(rules=rules, games=12, simulations=16, ply_limit=120, seed=0)
    for row in range(len(samples)):
        moves, ply = samples.moves[samples.game[row]], samples.ply[row]
        before, whole = oware.Game(rules, moves=moves[:ply]), oware.Game(rules, moves=moves)
        assert before.observation().tolist() == samples.observation[row].tolist()
        assert moves[ply] == "ABCDEFabcdef"[6 * samples.player[row] + samples.action[row]]
        assert samples.truncated[row] != whole.is_over
        if whole.is_over:
            assert samples.outcome[row] == np.sign(whole.margin) * (-1) ** before.to_move
    assert set(samples.outcome) >= {-1, 1}
    assert {len(array) for array in samples.to_dict().values()} == {len(samples)}


def test_visits_can_be_the_target_of_the_same_games():
    values, visits = (
        oware.selfplay(games=10, seed=1, policy_target=target) for target in ("values", "visits")
    )
    assert values.moves == visits.moves and not np.allclose(values.policy, visits.policy)
    shares = visits.visits / visits.visits.sum(1, keepdims=True)
    np.testing.assert_allclose(visits.policy, shares, atol=1e-4)
    assert visits.visits[np.arange(len(visits)), visits.action].all()


def test_a_fixed_batch_size_changes_no_sample():
    sizes = set()

    def evaluator(observations, masks):
        sizes.add(len(observations))
        return masks / masks.sum(1, keepdims=True), observations[:, 12] / 48

    options = {"games": 9, "rules": "oware", "simulations": 4, "seed": 2}
    fixed = oware.selfplay(evaluator, batch_size=4, **options).to_dict()
    assert sizes == {4}
    np.testing.assert_equal(fixed, oware.selfplay(evaluator, **options).to_dict())
