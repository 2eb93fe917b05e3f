"""The one-seat environments."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import oware

WIN = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S"
CYCLE = "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S"
FEED = "1-0-0-0-0-1-0-0-0-0-0-0-23-23-S"
IDS = ["Oware-v0", "OwareAbapa-v0", "AwariAntilles-v0", "AwariOracle-v0", "Bantumi-v0"]


def abapa(**options):
    return gymnasium.make("oware:OwareAbapa-v0", **options)


def first_legal(_observations, masks):
    return masks.argmax(1)


def finish(env, info):
    rewards = []
    while True:
        _, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
        rewards.append(reward)
        if terminated or truncated:
            return rewards, terminated, info


@pytest.mark.parametrize(("name", "rules"), list(zip(IDS, oware.RULES, strict=True)))
@pytest.mark.parametrize(
    "options", [{}, {"seat": "alternate", "one_hot": True, "opening_plies": 3}]
)
@pytest.mark.filterwarnings("error")
def test_check_env(name, rules, options):
    env = gymnasium.make(f"oware:{name}", **options).unwrapped
    check_env(env)
    assert env.game.rules == rules


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Oware-v0", {"opponent": "random", "seat": "alternate", "ply_limit": 60}),
        ("Bantumi-v0", {"opponent": "mcts:sims=8", "seat": "north", "reward": "margin"}),
        ("AwariOracle-v0", {"opponent": first_legal, "opening_plies": 5, "one_hot": True}),
    ],
)
def test_the_vector_env_equals_sync_vector_env(mode, name, options):
    ours = gymnasium.make_vec(f"oware:{name}", 6, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(name, 6, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(ours, oware.gymnasium.OwareVectorEnv)
    assert ours.metadata["autoreset_mode"] == mode
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    generator, games = np.random.default_rng(0), 0
    for _ in range(300):
        # Now and then an action is illegal.
        actions = (generator.random((6, 6)) + 0.85 * ours.action_masks()).argmax(1)
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        ended = result[2] | result[3]
        games += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            resets = [env.reset(options={"reset_mask": ended}) for env in (ours, theirs)]
            assert data_equivalence(*resets, exact=True)
    assert games > 20


def test_a_loss_on_the_opponents_move_reaches_the_learner():
    env = abapa(position=WIN, reward="margin")
    env.reset()
    assert env.step(5)[1:3] == (4, True)
    for seat, reward in [("south", 1), ("north", -1)]:
        env = abapa(position=CYCLE, seat=seat)
        assert finish(env, env.reset()[1])[:2] == ([0] * 5 + [reward], True)


def test_the_ply_limit_truncates_without_a_reward():
    env = abapa(position=CYCLE, ply_limit=10)
    assert finish(env, env.reset()[1])[:2] == ([0] * 5, False)
    with pytest.raises(oware.GameOverError, match="reset"):
        env.step(0)


def test_an_illegal_move_forfeits_unless_strict():
    env = abapa()
    _, info = env.reset(options={"position": FEED})
    assert (info["action_mask"].dtype, info["action_mask"].shape) == (np.int8, (6,))
    assert env.action_space.sample(info["action_mask"]) == 5
    for action, error in [
        (6, oware.IllegalMoveError),
        (-1, oware.IllegalMoveError),
        (1.5, TypeError),
    ]:
        with pytest.raises(error):
            env.unwrapped.step(action)
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, info["illegal_move"]) == (-1, True, True)

    env = abapa(position=FEED, strict=True)
    env.reset()
    with pytest.raises(oware.IllegalMoveError, match="must be fed"):
        env.step(0)
    assert env.unwrapped.game.position == FEED


def test_either_side_may_move_twice_in_bantumi():
    def extra_move_first(observations, masks):
        return (masks * (1 + (observations[:, :6] == np.arange(6, 0, -1)))).argmax(1)

    env = gymnasium.make("oware:Bantumi-v0", opponent=extra_move_first)
    env.reset()
    env.step(2)
    assert env.unwrapped.game.moves == "C"
    env.step(0)
    assert env.unwrapped.game.moves.startswith("CAca")


def test_seats_alternate():
    env = abapa(seat="alternate")
    assert [env.reset(seed=seed)[1]["seat"] for seed in (0, None, None)] == [0, 1, 0]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_like_the_original(duplicate):
    env = abapa(opponent="random", opening_plies=2)
    env.reset()
    info = env.step(env.unwrapped.action_masks().argmax())[4]
    twin = duplicate(env)
    for one in (env, twin):
        finish(one, info)
        finish(one, one.reset()[1])
    assert env.unwrapped.game == twin.unwrapped.game


def test_a_failing_opponent_never_hands_the_learner_its_seat():
    env = abapa(opponent=lambda observations, masks: [0], position=CYCLE).unwrapped
    env.reset()
    with pytest.raises(oware.IllegalMoveError, match="the opponent played a"):
        env.step(5)
    with pytest.raises(oware.GameOverError, match="reset"):
        env.step(5)


def test_rendering_follows_the_game():
    for mode in ("ansi", "rgb_array"):
        env = abapa(render_mode=mode)
        env.reset()
        before = env.render()
        env.step(0)
        assert not np.array_equal(before, env.render())
    assert (before.dtype, before.shape) == (np.uint8, (224, 528, 3))
