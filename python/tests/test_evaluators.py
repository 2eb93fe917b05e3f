"""Search with a model of the user's own, and what a player holds."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest

import oware

NETWORK = oware.Network.shipped("abapa")
OBSERVATIONS = oware.VecEnv(300, "abapa", seed=0, opening_plies=20).reset().observation
WIN = oware.Game("abapa", "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S")


def uniform(_observations, masks):
    return masks / masks.sum(1, keepdims=True), np.zeros(len(masks))


def spy(evaluator, shapes):
    def call(observations, masks):
        shapes.append(observations.shape)
        return evaluator(observations, masks)

    return call


def outcome(result):
    return result.wins, result.draws, result["mean_plies"], result["mean_margin"]


def test_our_network_as_a_function_searches_as_net_does():
    ours = oware.Player("net:sims=50", "abapa").search(OBSERVATIONS)
    held = oware.Player.from_evaluator(NETWORK, simulations=50).search(OBSERVATIONS)
    np.testing.assert_array_equal(held.visits, ours.visits)
    # The function is the float pass, and `net` the integer one.
    called = oware.Player.from_evaluator(NETWORK.predict, simulations=50).search(OBSERVATIONS)
    assert (called.action == ours.action).mean() > 0.95
    assert np.median(abs(called.value - ours.value)) < 0.01


@pytest.mark.parametrize("spec", ["net:sims=40", "mcts:sims=40", None])
def test_a_search_reports_its_root(spec):
    player = (
        oware.Player(spec, "abapa") if spec else oware.Player.from_evaluator(uniform, "abapa", 40)
    )
    found = player.search(OBSERVATIONS.reshape(10, 30, 14))
    assert (found.action.shape, found.visits.shape) == ((10, 30), (10, 30, 6))
    assert (found.visits.sum(-1) == 40).mean() > 0.95
    assert not found.visits[~oware.action_masks(OBSERVATIONS, "abapa").reshape(10, 30, 6)].any()
    np.testing.assert_array_equal(np.isnan(found.values), found.visits == 0)
    best = np.take_along_axis(found.values, found.action[..., None], -1)[..., 0]
    np.testing.assert_array_equal(found.value, best)
    won = player.search([WIN])
    assert (won.action.tolist(), won.value.tolist()) == ([5], [1])


def test_only_a_tree_search_of_unfinished_boards_has_a_root():
    with pytest.raises(oware.PlayerError, match="no tree"):
        oware.Player("minimax", "abapa").search(OBSERVATIONS)
    with pytest.raises(oware.GameOverError, match="row 1"):
        oware.Player("net", "abapa").search([OBSERVATIONS[0], [1] * 12 + [25, 11]])


def test_batches_are_large_and_their_size_changes_no_result():
    free, fixed = [], []
    players = (
        oware.Player.from_evaluator(spy(uniform, free), "abapa", 8),
        oware.Player.from_evaluator(spy(uniform, fixed), "abapa", 8, 48, True, threads=1),
    )
    first, second = (oware.evaluate(player, "minimax:depth=2", 100) for player in players)
    assert outcome(first) == outcome(second)
    assert max(free) == (100, 14) and set(fixed) == {(48, 364)}
    assert first.player == "python:spy.<locals>.call:sims=8,reuse=false"


def test_it_goes_wherever_a_spec_goes():
    player = oware.Player.from_evaluator(uniform, None, simulations=200, name="mine")
    assert player.act(WIN) == pickle.loads(pickle.dumps(player)).act(WIN) == 5
    assert player.analyze(oware.Game("bantumi")).visits.sum() == 200
    envs = gymnasium.make_vec("oware:OwareAbapa-v0", 3, opponent=player, seat="north")
    envs.reset(seed=0)
    assert {game.moves for game in envs.call("game")} == {"ABCDEF"[player.act(oware.Game("abapa"))]}


@pytest.mark.parametrize(
    ("evaluator", "error", "message"),
    [
        (lambda _, masks: 1 / 0, ZeroDivisionError, "division"),
        (lambda _, masks: (masks, np.full(len(masks), np.nan)), oware.SettingError, "value.*NaN"),
        (lambda _, masks: (masks * np.nan, masks[:, 0]), oware.SettingError, "policy.*NaN"),
        (lambda _, masks: (masks - 3.0, masks[:, 0]), oware.SettingError, "logits"),
        (lambda _, masks: (masks[:, :5], masks[:, 0]), oware.SettingError, "policy.*shape"),
        (lambda _, masks: (masks, masks), oware.SettingError, "value.*shape"),
        (lambda _, masks: masks.argmax(1), oware.SettingError, r"\(policy, value\)"),
    ],
)
def test_a_bad_answer_is_named(evaluator, error, message):
    player = oware.Player.from_evaluator(evaluator, "abapa")
    for call in (
        lambda: player.search(OBSERVATIONS),
        lambda: player.analyze(WIN),
        lambda: oware.evaluate(player, "random", 4),
        gymnasium.make("oware:OwareAbapa-v0", opponent=player, seat="north").reset,
    ):
        with pytest.raises(error, match=message):
            call()


def test_other_mistakes_are_named():
    for evaluator in (uniform, NETWORK.predict):
        with pytest.raises(oware.SettingError, match="from_evaluator"):
            oware.evaluate(evaluator, "random", 2, rules="abapa")
    for width in (14, 364):
        with pytest.raises(oware.PositionError, match=r"row 0.*nan"):
            NETWORK.predict(np.full((1, width), np.nan), np.ones((1, 6), bool))
    for call in (
        lambda: oware.Player("net", threads=1025),
        lambda: oware.selfplay(threads=1025),
        lambda: oware.evaluate("random", threads=1025),
        lambda: oware.gymnasium.OwareVectorEnv(2, opponent=uniform, threads=1025),
    ):
        with pytest.raises(oware.SettingError, match="threads must be from 0 to 1024"):
            call()
    with pytest.raises(oware.SettingError, match="batch_size"):
        oware.Player.from_evaluator(uniform, "abapa", batch_size=0)


def test_reuse_says_whether_the_tree_is_kept():
    def against(spec):
        player = oware.Player(spec, "abapa")
        return oware.evaluate(player, "net:sims=30,reuse=false", 40)

    kept, fresh = against("net:sims=30,reuse=true"), against("net:sims=30")
    assert (kept.player, kept.opponent) == ("net:sims=30,reuse=true", fresh.player)
    assert fresh.wins == fresh.losses and outcome(kept) != outcome(fresh)


@pytest.mark.parametrize("spec", ["net:sims=100", "mcts:sims=100"])
def test_a_player_and_an_opponent_keep_a_tree_only_when_told(spec):
    def by_player(spec):
        game, player = oware.Game("abapa"), oware.Player(spec)
        while not game.is_over:
            game.play(player.act(game) if game.to_move else game.legal_actions()[-1])
        return game.moves

    def by_opponent(spec):
        env = oware.gymnasium.OwareEnv(rules="abapa", opponent=spec)
        env.reset()
        while not env.step(env.game.legal_actions()[-1])[2]:
            pass
        return env.game.moves

    specs = [f"{spec}{reuse}" for reuse in ("", ",reuse=false", ",reuse=true")]
    default, fresh, kept = map(by_player, specs)
    assert default == fresh != kept
    # An environment gives `mcts` luck of its own.
    if spec.startswith("net"):
        assert [*map(by_opponent, specs)] == [default, fresh, kept]


def test_a_player_holds_the_weights_that_it_read(tmp_path):
    path = tmp_path / "latest.safetensors"
    NETWORK.save(path)
    old = oware.Player(f"net:path={path},sims=0")
    env = oware.gymnasium.OwareEnv(rules="abapa", opponent=path, seat="north")
    path.unlink()
    for player in (old, copy.copy(old), copy.deepcopy(old), pickle.loads(pickle.dumps(old))):
        assert oware.evaluate(player, "random", 2)["weights_sha256"] == NETWORK.sha256
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(env)).reset()[0], env.reset()[0])


def test_a_players_seed_counts_in_a_match_and_is_cited():
    results = [oware.evaluate(oware.Player("random", seed=seed), "greedy") for seed in range(3)]
    assert len(set(map(outcome, results))) == 3
    assert [one.player for one in results] == ["random", "random:seed=1", "random:seed=2"]
    assert all(outcome(oware.evaluate(one.player, "greedy")) == outcome(one) for one in results)


def test_the_rules_follow_what_is_passed_in():
    predict = oware.Network.shipped("bantumi").predict
    assert oware.selfplay(predict, 1, simulations=2).rules == "bantumi"
    assert oware.Player.from_evaluator(predict).rules == "bantumi"
