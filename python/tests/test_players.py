"""Players, networks and matches."""

import hashlib
import json
import pickle
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import safetensors.numpy

import oware

WIN = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S"


@pytest.mark.parametrize("spec", ["greedy", "minimax:depth=6", "mcts", "net", "net:sims=50"])
def test_a_player_takes_the_win_from_a_game_or_an_observation(spec):
    game = oware.Game("oware", WIN)
    assert oware.Player(spec).act(game) == 5
    assert oware.Player(spec, "oware")([game.observation()], [game.action_mask()]).tolist() == [5]


def test_a_batch_equals_single_moves_and_a_copy_keeps_its_stream():
    positions = oware.VecEnv(60, "bantumi", seed=0, opening_plies=9).positions
    games = [oware.Game("bantumi", position) for position in positions]
    player, single = (
        oware.Player("mcts:sims=9", seed=3),
        oware.Player("mcts:sims=9", seed=3, threads=1),
    )
    assert player.act_batch(games).tolist() == [single.act(game) for game in games]
    assert (
        pickle.loads(pickle.dumps(single)).act_batch(games).tolist()
        == player.act_batch(games).tolist()
    )


def test_a_player_reads_one_hot_piles_above_25():
    env = oware.VecEnv(1, "bantumi", positions="1-0-0-0-0-1-1-0-0-0-0-4-30-11-S", one_hot=True)
    step = env.reset()
    assert oware.Player("random", "bantumi")(step.observation, step.action_mask)[0] in (0, 5)


def test_analysis_gives_visits_values_and_reasons():
    analysis = oware.Player("net:sims=300").analyze(oware.Game(moves="Aa"))
    assert analysis.visits.sum() == 300 and analysis.visits.argmax() == analysis.action
    assert analysis.priors.sum() == pytest.approx(1, abs=1e-4)
    assert np.isnan(analysis.values[0]) and analysis.moves[0].illegal == "the pit is empty"
    oware.Game(moves="Aa" + analysis.moves[analysis.action].line)
    assert oware.Player("minimax").analyze(oware.Game("abapa", WIN)).proven == "win"


def test_a_checkpoint_plays_other_rules_only_when_asked(tmp_path):
    path = tmp_path / "a, b.safetensors"
    oware.Network.shipped("abapa").save(path)
    with pytest.raises(oware.PlayerError, match="rules="):
        oware.Player(path).act(oware.Game("oware"))
    assert oware.Player(path, rules="oware").act(oware.Game("oware", WIN)) == 5
    assert oware.evaluate(oware.Player(path), "random", 2)["rules"] == "abapa"


@pytest.mark.parametrize("rules", oware.RULES)
def test_numpy_reads_a_checkpoint_and_gets_the_same_outputs(root, rules):
    path = root / "checkpoints" / f"{rules}.safetensors"
    network, tensors = oware.Network.load(path), safetensors.numpy.load_file(path)
    digest = hashlib.sha256(b"".join(tensors[name].tobytes() for name in sorted(tensors)))
    assert network.sha256 == oware.Network.shipped(rules).sha256 == digest.hexdigest()

    def linear(name, x):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    step = oware.VecEnv(500, rules, seed=0, opening_plies=30).reset()
    found = network.predict(step.observation, step.action_mask)
    x = network.encode(step.observation)
    for layer in range(len(network.hidden)):
        x = linear(f"hidden.{layer}", x).clip(0)
    for block in range(network.blocks):
        x = (x + linear(f"blocks.{block}.1", linear(f"blocks.{block}.0", x).clip(0))).clip(0)
    if "value.weight" in tensors:
        one_hot = oware.one_hot(step.observation)
        np.testing.assert_array_equal(found.value, network.predict(one_hot, step.action_mask).value)
        value, margin = np.tanh(linear("value", x)[:, 0]), 16 * linear("margin", x)[:, 0]
    else:
        margin = 16 * linear("gain", x)[:, 0] + step.observation[:, 12] - step.observation[:, 13]
        value = np.tanh(margin / 8 * np.exp(linear("sharpness", x)[:, 0].clip(max=4)))
    odds = np.exp(linear("policy", x)) * step.action_mask
    np.testing.assert_allclose(found.policy, odds / odds.sum(1, keepdims=True), atol=1e-4)
    np.testing.assert_allclose(found.value, value, atol=1e-4)
    np.testing.assert_allclose(found.margin, margin, atol=1e-3)


def test_bad_files_and_specs_raise_specific_errors(tmp_path):
    with pytest.raises(FileNotFoundError):
        oware.Network.load(tmp_path)
    with pytest.raises(oware.CheckpointError):
        oware.Network.from_bytes(oware.Network.shipped().to_bytes()[:-1])
    with pytest.raises(oware.PlayerError, match="minimax"):
        oware.Player("minmax")
    with pytest.raises(oware.SettingError, match="shape"):
        oware.Network.shipped().predict(np.zeros((2, 13), int), np.ones((2, 6), bool))


def test_evaluate_agrees_with_the_command_line_for_specs_and_policies(cli):
    printed = json.loads(
        cli("eval", "net:sims=0", "--vs", "mcts:sims=50", "--seed=4", "--games=600", "--json")
    )
    by_spec = oware.evaluate("net:sims=0", "mcts:sims=50", 600, seed=4)
    player, sizes = oware.Player("net:sims=0", "oware"), []

    def policy(observations, masks):
        sizes.append(len(observations))
        return player(observations, masks)

    by_policy = oware.evaluate(policy, "mcts:sims=50", 600, seed=4)
    for key in ("wins", "draws", "losses", "score_interval", "elo", "mean_plies", "distinct_games"):
        assert printed["matches"][0][key] == by_spec[key] == by_policy[key]
    assert max(sizes) > 200 and by_policy.games == 600


def test_a_policy_that_fails_stops_the_match():
    with pytest.raises(oware.IllegalMoveError, match="empty"):
        oware.evaluate(lambda observations, masks: masks.argmin(1), "random")
    with pytest.raises(ZeroDivisionError):
        oware.evaluate(lambda observations, masks: 1 / 0, "random")


@pytest.mark.parametrize(
    "call",
    [
        "oware.Player(DEEP).act(oware.Game())",
        "oware.Player('net:sims=1e9').act_batch([oware.Game()] * 50)",
        "oware.Player('net:sims=1e9', 'abapa').search([oware.Game().observation()] * 50)",
        "oware.Player.from_evaluator(lambda _, m: (m, m[:, 0]), None, 10**9).act(oware.Game())",
        "oware.evaluate('random', 'random', games=10**6, opening_plies=12)",
        "oware.evaluate(DEEP, DEEP)",
        "oware.rate(DEEP)",
        "oware.exploit(DEEP)",
        "oware.evaluate(lambda _, masks: masks.argmax(1), DEEP)",
        "oware.gymnasium.OwareVectorEnv(9, opponent=DEEP, seat='north').reset()",
    ],
)
def test_ctrl_c_stops_a_deep_search(call):
    script = (
        "import signal, oware, oware.gymnasium; DEEP = 'minimax:depth=60'\n"
        f"signal.signal(signal.SIGINT, signal.default_int_handler); print(flush=True); {call}"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=5)[1]
        finally:
            child.kill()


@pytest.mark.parametrize("ply_limit", [0, 4])
def test_a_match_in_which_nobody_would_move_is_refused(ply_limit):
    with pytest.raises(oware.SettingError, match="no player would move"):
        oware.evaluate("net", "random", ply_limit=ply_limit)
