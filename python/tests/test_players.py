"""Players, networks and matches."""

import hashlib
import json
import multiprocessing
import pickle
import signal
from functools import partial

import numpy as np
import pytest
import safetensors.numpy

import oware
import oware.gymnasium

DEEP = "minimax:depth=60"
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

    by_policy = oware.evaluate(policy, "mcts:sims=50", 600, seed=4, rules="oware")
    for key in ("wins", "draws", "losses", "score_interval", "elo", "mean_plies", "distinct_games"):
        assert printed["matches"][0][key] == by_spec[key] == by_policy[key]
    assert max(sizes) > 200 and by_policy.games == 600


def test_a_policy_that_fails_stops_the_match():
    with pytest.raises(oware.IllegalMoveError, match="empty"):
        oware.evaluate(lambda observations, masks: masks.argmin(1), "random", rules="oware")
    with pytest.raises(ZeroDivisionError):
        oware.evaluate(lambda observations, masks: 1 / 0, "random", rules="oware")


def first_legal(_observations, masks):
    return masks.argmax(1)


def uniform(_observations, masks):
    return masks, 0 * masks[:, 0]


@pytest.mark.parametrize(
    "call",
    [
        lambda: oware.Player(DEEP).act(oware.Game()),
        lambda: oware.Player("net:sims=1e9").act_batch([oware.Game()] * 50),
        lambda: oware.Player("net:sims=1e9", "abapa").search([oware.Game().observation()] * 50),
        lambda: oware.Player.from_evaluator(uniform, "oware", 10**9).act(oware.Game()),
        lambda: oware.evaluate("random", "random", games=10**6, opening_plies=12),
        lambda: oware.evaluate(DEEP, DEEP),
        lambda: oware.rate(DEEP),
        lambda: oware.exploit(DEEP),
        lambda: oware.evaluate(first_legal, DEEP, rules="oware"),
        lambda: oware.gymnasium.OwareVectorEnv(9, opponent=DEEP, seat="north").reset(),
    ],
)
def test_a_signal_stops_a_deep_search(call):
    # This timer counts processor time, which only the search uses much of.
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_PROF, 0.2)
    with pytest.raises(KeyboardInterrupt):
        call()


def test_a_function_or_bare_observations_need_rules(tmp_path):
    observations, anywhere = (
        [oware.Game().observation()],
        oware.Player.from_evaluator(uniform, None),
    )
    for call in [
        partial(oware.evaluate, first_legal, "random"),
        partial(oware.evaluate, "net", anywhere),
        partial(oware.rate, first_legal),
        partial(oware.tournament, ["random", first_legal]),
        partial(oware.exploit, first_legal),
        partial(oware.accuracy, first_legal),
        partial(oware.Player.from_evaluator, uniform),
        partial(oware.Player("net"), observations),
        partial(oware.Player("net").search, observations),
    ]:
        with pytest.raises(oware.SettingError, match="`rules`"):
            call()
    network = oware.Network.shipped("bantumi")
    network.save(tmp_path / "b.st")
    for other in (network, tmp_path / "b.st", oware.Player.from_evaluator(network.predict)):
        assert oware.evaluate(first_legal, other, 2).rules == "bantumi"


def test_a_bare_network_is_one_player_and_simulations_apply_or_are_refused():
    network = oware.Network.shipped("bantumi")
    assert oware.evaluate(network, "random", 2).player.endswith(":sims=100,reuse=false")
    assert oware.accuracy(network, positions=3, simulations=5).player.endswith(
        ":sims=5,reuse=false"
    )
    with pytest.raises(oware.SettingError, match="Leave out `simulations`"):
        oware.rate(oware.Player("net"), simulations=5)


def test_a_table_is_found_after_the_folder_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    oware.solve("3.table", rules="abapa", seeds=3)
    player = oware.Player("greedy:table=3.table")
    monkeypatch.chdir("/")
    assert pickle.loads(pickle.dumps(player)).act(oware.Game("abapa", WIN)) == 5


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_starts_an_engine_of_its_own(binary):
    player, game = oware.Player(f"uci:cmd={binary} uci greedy"), oware.Game("abapa", WIN)
    assert player.act(game) == 5
    child = multiprocessing.get_context("fork").Process(target=player.act, args=[game])
    child.start()
    child.join()
    assert (child.exitcode, player.act(game)) == (0, 5)


@pytest.mark.parametrize("ply_limit", [0, 4])
def test_a_match_in_which_nobody_would_move_is_refused(ply_limit):
    with pytest.raises(oware.SettingError, match="no player would move"):
        oware.evaluate("net", "random", ply_limit=ply_limit)
