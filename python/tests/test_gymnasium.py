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
        ("Bantumi-v0", {"opponent": ["greedy", first_legal, "random"], "max_episode_steps": 18}),
        ("OwareAbapa-v0", {"opponent": "mcts:sims=8,reuse=true", "seat": "alternate"}),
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


def test_a_version_1_opponent_on_a_clock_still_keeps_no_tree():
    make, (boards, options), state = abapa().unwrapped._seats.__reduce__()
    seats = make(boards, {**options, "opponent": "mcts:time=1ms"})
    seats.__setstate__({"version": 1, "games": state["games"]})
    assert seats.opponent(0) == "mcts:time=1ms,reuse=false"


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


def last_legal(_observations, masks):
    return 5 - masks[:, ::-1].argmax(1)


def test_each_game_draws_its_opponent_from_the_league():
    league = {first_legal: 1, "random": 0, last_legal: 3}
    envs = gymnasium.make_vec("oware:Oware-v0", 4000, opponent=league, seat="north")
    first, second = (envs.reset(seed=seed)[1]["opponent"] for seed in (0, None))
    assert np.bincount(second) / 4000 == pytest.approx([0.25, 0, 0.75], abs=0.03)
    assert (first != second).mean() == pytest.approx(0.375, abs=0.03)
    assert [game.moves for game in envs.call("game")] == ["A-F"[index] for index in second]
    for bad in ([], {"random": 0}, {"random": -1, "greedy": 2}, {"random": np.nan}):
        with pytest.raises(oware.SettingError, match="league"):
            envs.set_opponent(bad)


@pytest.mark.parametrize(
    "duplicate", [lambda env: env, lambda env: pickle.loads(pickle.dumps(env))]
)
def test_a_new_opponent_starts_with_each_boards_next_game(duplicate):
    envs = gymnasium.make_vec("oware:Oware-v0", 2, opponent=first_legal, seat="north")
    envs.reset()
    envs.set_opponent(last_legal)
    envs = duplicate(envs)
    envs.step([1, 1])
    envs.reset(options={"reset_mask": np.array([False, True])})
    assert [game.moves for game in envs.call("game")] == ["AbB", "F"]
    assert envs.get_attr("opponent") == (last_legal, last_legal)


@pytest.mark.parametrize("mode", ["sync", "vector_entry_point"])
def test_attributes_are_by_board(mode):
    envs = gymnasium.make_vec("oware:Oware-v0", 2, mode, seat="north", render_mode="ansi")
    envs.set_attr("opponent", [first_legal, last_legal])
    envs.set_attr("note", 7)
    envs.reset()
    assert [game.moves for game in envs.get_attr("game")] == ["A", "F"]
    assert envs.get_attr("note") == (7, 7) and envs.call("render") == envs.render()
    assert [mask.shape for mask in envs.call("action_masks")] == [(6,), (6,)]
    assert envs.get_attr("action_space") == (gymnasium.spaces.Discrete(6),) * 2


@pytest.mark.parametrize("make", [abapa, lambda: gymnasium.make_vec("oware:Oware-v0", 1)])
def test_np_random_decides_the_episode(make):
    def episode(env, **options):
        env.reset(**options)
        masks = env.unwrapped.action_masks
        return [env.step(masks().argmax(-1))[0].tolist() for _ in range(10)]

    env, twin = make(), make()
    assert episode(env) == episode(env, seed=env.unwrapped.np_random_seed) != episode(twin)
    env.np_random, twin.np_random = np.random.default_rng(5), np.random.default_rng(5)
    assert episode(env) == episode(twin)


def test_an_environment_says_why_its_opponent_cannot_use_it():
    env = abapa(opponent=lambda observations, masks: env.render(), render_mode="ansi")
    env.reset()
    with pytest.raises(oware.BusyError, match="middle of a step"):
        env.step(0)
    assert env.unwrapped.game.moves == "A"
