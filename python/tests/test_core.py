"""Game and VecEnv."""

import copy
import multiprocessing
import pickle
import threading
import time
from xml.etree import ElementTree

import numpy as np
import pytest

import oware

WIN = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S"
CYCLE = "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S"
FEED = "1-0-0-0-0-1-0-0-0-0-0-0-23-23-S"
FIELDS = [name for name in dir(oware.Step) if not name.startswith("_")]
COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


def play(env, steps):
    for _ in range(steps):
        step = env.step(env.sample_actions())
    return step


def assert_same(first, second):
    for name in FIELDS:
        np.testing.assert_array_equal(
            getattr(first, name), getattr(second, name), name, strict=True
        )


def test_a_game_plays_undoes_and_draws_itself():
    game = oware.Game("abapa", WIN)
    assert (game.legal_actions(), game.to_move, game.margin) == ([0, 5], 0, None)
    game.play(np.int8(5))
    assert (game.is_over, game.margin, game.ending, game.moves) == (True, 4, "majority", "F")
    assert "South wins 26-22" in str(game)
    assert len(ElementTree.fromstring(game._repr_svg_()).findall("*[@rx='4']")) == 48
    with pytest.raises(oware.GameOverError):
        game.play(5)
    assert (game.undo(), game.position) == (5, WIN)
    with pytest.raises(TypeError):
        game.play(False)


@pytest.mark.parametrize("move", ["", " \n", ",", "A", "f", "x", "FF", "\ud800", 0, -1, 6, 2**70])
def test_why_illegal_gives_the_reason_for_whatever_play_refuses(move):
    game = oware.Game("abapa", FEED)
    with pytest.raises(oware.IllegalMoveError) as refusal:
        game.play(move)
    assert game.why_illegal(move) in str(refusal.value)
    assert game.why_illegal("A") == game.why_illegal(0)
    assert (game.why_illegal("F"), game.why_illegal(5), game.moves) == (None, None, "")


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copied_cycle_ends_on_time(duplicate):
    game = duplicate(oware.Game("abapa", CYCLE, "FfAaB"))
    game.play("bCcDdE")
    assert not game.is_over
    game.play("e")
    assert (game.ending, game.margin) == ("repetition", 2)

    env = oware.VecEnv(1, "abapa", positions=CYCLE)
    play(env, 5)
    env = duplicate(env)
    assert [play(env, 1).terminated[0] for _ in range(7)] == [False] * 6 + [True]


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_has_the_same_random_streams(duplicate):
    env = oware.VecEnv(70, opening_plies=3, one_hot=True)
    play(env, 50)
    assert_same(play(duplicate(env), 200), play(env, 200))


def test_a_finished_board_is_readable_and_the_next_game_is_new():
    env = oware.VecEnv(2, "abapa", positions=[WIN, CYCLE])
    step = env.step([5, 5])
    assert step.reward.tolist() == [1, 0] and step.rewards.tolist() == [[1, -1], [0, 0]]
    assert step.final_observation[0].tolist() == [0, 0, 0, 0, 0, 4, 1, 0, 0, 0, 0, 0, 18, 25]
    assert (step.final_player[0], step.final_margin[0], env.positions[0]) == (1, 4, WIN)
    for _ in range(2):
        step = play(env, 11)
        assert (step.terminated[1], step.mover[1], step.reward[1]) == (True, 1, -1)
        assert not play(env, 1).terminated[1]


def test_the_ply_limit_truncates():
    step = play(oware.VecEnv(3, ply_limit=10), 10)
    assert step.truncated.all() and not step.terminated.any() and not step.reward.any()
    assert step.final_action_mask.any(1).all()


@pytest.mark.parametrize("action", [0, -1, 6, 256, 261, 2**40])
def test_an_illegal_action_names_its_board_and_moves_none(action):
    env = oware.VecEnv(2, "abapa", positions=[WIN, FEED])
    with pytest.raises(oware.IllegalMoveError, match=f"board 1: (action )?{action} "):
        env.step([5, action])
    assert env.positions == [WIN, FEED]


@pytest.mark.parametrize("actions", [[1.5], [5.0], [True], ["F"], [], [5, 5], [[5]], 5, None])
def test_a_batch_of_the_wrong_kind_is_refused(actions):
    env = oware.VecEnv(1, "abapa", positions=FEED)
    with pytest.raises((TypeError, oware.SettingError)):
        env.step(actions)
    assert env.positions == [FEED]


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", ">i4", "u4", "i8", "u8"])
def test_actions_may_have_any_integer_type_and_stride(dtype):
    env = oware.VecEnv(3)
    env.step(np.arange(6, dtype=dtype)[::-2])
    assert env.positions == [oware.Game(moves=move).position for move in "FDB"]


def test_arrays_are_fresh_and_writable_even_when_read_late():
    env, twin = (oware.VecEnv(500, seed=1) for _ in range(2))
    early, expected = play(env, 100), play(twin, 100)
    play(env, 3)
    assert_same(early, expected)
    assert early.terminated.any()
    for name in FIELDS:
        getattr(early, name)[...] = 1
        assert getattr(early, name).all()


@pytest.mark.parametrize("one_hot", [False, True])
def test_output_buffers_are_opt_in(one_hot):
    env, twin = (oware.VecEnv(300, seed=1, one_hot=one_hot) for _ in range(2))
    buffers, _ = env.reset(), twin.reset()
    observation = buffers.observation
    for _ in range(120):
        assert env.step(env.sample_actions(), out=buffers) is buffers
        assert_same(buffers, play(twin, 1))
    assert buffers.observation is observation

    before, rewards = env.positions, np.ones((2, 300), np.float32)
    for bad in ({"reward": rewards}, {"reward": rewards[0].astype(float)}, {"rewad": rewards[0]}):
        with pytest.raises(oware.SettingError, match="reward"):
            env.step(copy.copy(env).sample_actions(), out=bad)
    assert env.positions == before
    shared = np.zeros(599, np.uint8)
    with pytest.raises(oware.SettingError, match="player and mover share memory"):
        env.step(
            copy.copy(env).sample_actions(), out={"player": shared[:300], "mover": shared[299:]}
        )
    env.step(env.sample_actions(), out={"reward": rewards[1]})
    np.testing.assert_array_equal(rewards[1], play(twin, 1).reward)


def test_one_hot_marks_each_count_up_to_25():
    position = "30-0-0-0-0-1-2-3-0-0-0-0-5-7-S"
    flags = oware.VecEnv(1, positions=position, one_hot=True).reset().observation
    counts = oware.Game(position=position).observation()
    np.testing.assert_array_equal(flags[0], np.eye(26, dtype="u1")[counts.clip(max=25)].ravel())
    np.testing.assert_array_equal(flags, oware.one_hot([counts]))


def test_next_step_and_manual_resets():
    env = oware.VecEnv(1, "abapa", positions=WIN, autoreset="next-step")
    assert env.step([5]).observation[0, 13] == 25
    assert not env.step([-1]).terminated[0] and env.positions == [WIN]

    env = oware.VecEnv(2, "abapa", positions=WIN, autoreset="manual")
    env.step([5, 5])
    step = env.step([0, 0])
    assert step.terminated.all() and not step.reward.any()
    assert env.reset(mask=[False, True], positions=FEED).terminated.tolist() == [True, False]
    assert env.positions[1] == FEED


def test_neighbouring_seeds_share_no_boards():
    envs = (oware.VecEnv(10_000, "abapa", seed, opening_plies=20) for seed in (0, 1))
    assert len({position for env in envs for position in env.positions}) == 20_000


def test_bad_settings_name_their_cause():
    with pytest.raises(oware.PositionError, match=r"board 1.*47"):
        oware.VecEnv(2, positions=[WIN, "4-4-4-4-4-4-4-4-4-4-4-3-0-0-S"])
    with pytest.raises(oware.SettingError, match="awari-oracle"):
        oware.Game("awari")
    for boards in (0, -1, 10**12, 10**30):
        with pytest.raises(oware.SettingError):
            oware.VecEnv(boards)


@pytest.mark.parametrize("boards", [4096, 65_536])
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_can_step_and_search(boards):
    env = oware.VecEnv(boards, threads=2)
    player = oware.Player("minimax:depth=3", "oware", threads=2)

    def work():
        player(play(env, 5).observation[:50])

    work()
    child = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0


def test_other_threads_run_during_a_search():
    thinking = threading.Thread(target=oware.Player("minimax:time=1s").act, args=[oware.Game()])
    thinking.start()
    turns = 0
    while thinking.is_alive():
        time.sleep(0.005)
        turns += 1
    assert turns > 10


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_step_can_be_copied_and_then_reused(duplicate):
    env = oware.VecEnv(3, seed=0, ply_limit=1)
    step = env.step([0, 1, 2])
    twin = duplicate(step)
    assert_same(step, twin)
    assert repr(twin) == "<Step of 3 boards, 3 ended>"
    env.step([2, 1, 0], out=twin)
    np.testing.assert_array_equal(twin.final_observation, step.final_observation[::-1])
