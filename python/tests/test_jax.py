"""The JAX environment, against the Rust one and against Pgx's own checks."""

import csv
import functools
import importlib
import itertools
import math
import os
import re
import subprocess
import sys
from types import SimpleNamespace
from typing import Literal

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pgx.experimental import auto_reset

import oware
from oware.jax import State, _history, make

BOARDS = 2048
# One seed each, chasing the other: every move is forced, and the twelfth repeats the position.
CYCLE = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 23, 23]


@functools.cache
def stepper(env):
    return jax.jit(jax.vmap(env.step))


def text(observation):
    return "-".join(map(str, observation)) + "-S"


def scattered(rng, count):
    """Positions from nearly bare to full, with even rows or large piles."""
    for _ in range(count):
        seeds = rng.choice([2, 3, 4, 5, 6, 8, 12, 20, 32, 48])
        pits = rng.multinomial(seeds, rng.dirichlet(np.full(12, rng.choice([0.1, 1, 10]))))
        yield [*pits, (48 - seeds) // 2, (49 - seeds) // 2]


def python(*arguments):
    # These runs are short, and would spend most of their time compiling.
    env = {**os.environ, "JAX_DISABLE_MOST_OPTIMIZATIONS": "1"}
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, env=env)


def assert_same(state, other):
    jax.tree.map(assert_array_equal, state, other)


@pytest.mark.parametrize("rules", oware.RULES)
def test_whole_games_agree_with_rust(rules):
    candidates = scattered(np.random.default_rng(0), 2 * BOARDS)
    playable = (row for row in candidates if not oware.Game(rules, text(row)).is_over)
    starts = [oware.Game().observation()] * 512 + list(itertools.islice(playable, BOARDS - 512))
    limit = 50 if rules == "bantumi" else 128
    positions = [text(row) for row in starts]
    rust = oware.VecEnv(BOARDS, rules, 0, autoreset="manual", positions=positions, ply_limit=limit)
    env = make(rules, ply_limit=limit)
    state, expected = env.init_from(starts), rust.reset()
    repetitions = laps = 0
    for _ in range(limit + 1):
        live = ~(expected.terminated | expected.truncated)
        assert_array_equal(state.legal_action_mask[live], expected.action_mask[live])
        actions = rust.sample_actions()
        laps += (expected.observation[live, actions[live]] >= 12).sum()
        state, expected = jax.device_get(stepper(env)(state, actions)), rust.step(actions)
        assert_array_equal(state.observation, expected.observation)
        assert_array_equal(state.current_player, expected.player)
        assert_array_equal(state.seat, expected.player)
        assert_array_equal(state.rewards, expected.rewards)
        assert_array_equal(state.terminated, expected.terminated)
        assert_array_equal(state.truncated, expected.truncated)
        assert_array_equal(state.margins, np.outer(expected.final_margin, [1, -1]))
        assert state.legal_action_mask[state.terminated].all()
        ended = state.observation[live & state.terminated]
        repetitions += sum(not oware.Game(rules, text(row)).is_over for row in ended)
    assert (state.terminated ^ state.truncated).all()
    assert laps > 100 and state.truncated.sum() > 10
    assert repetitions == 0 if rules == "bantumi" else repetitions > 100


@pytest.mark.parametrize("rules", ["oware", "abapa", "awari-antilles", "awari-oracle"])
def test_grand_slams_agree_with_rust(rules):
    # Every row of small pits, met by every hand that ends in it within two laps.
    hands = [11 * laps + reach for laps in range(3) for reach in range(1, 7)]
    rng, boards, actions = np.random.default_rng(0), [], []
    for row, hand in itertools.product(itertools.product(range(4), repeat=6), hands):
        own, action = [0] * 6, rng.integers(6)
        own[action] = hand + 5 - action
        own[action - 1] = rng.integers(2)
        if (rest := 48 - sum(own) - sum(row)) >= 0:
            boards.append([*own, *row, rest // 2, rest - rest // 2])
            actions.append(action)
    games = [oware.Game(rules, text(board)) for board in boards]
    masks = np.array([game.action_mask() for game in games])
    env = make(rules, history=0)
    state = env.init_from(boards)
    assert_array_equal(state.legal_action_mask & ~state.terminated[:, None], masks)

    legal = masks[np.arange(len(masks)), actions]
    assert legal.all() if rules == "abapa" else (~legal).sum() > 50
    for game, action in itertools.compress(zip(games, actions, strict=True), legal):
        game.play(action)
    after = stepper(env)(state, np.array(actions)).observation
    assert_array_equal(after, [game.observation() for game in games])


@pytest.mark.parametrize("rules", oware.RULES)
def test_the_table_of_cases(root, rules):
    with (root / "crates/oware-core/tests/data/cases.tsv").open() as file:
        cases = [case for case in csv.DictReader(file, delimiter="\t") if case["rules"] == rules]
    assert cases
    env = make(rules, ply_limit=50 if rules == "bantumi" else 128)
    for case in cases:
        game = oware.Game(rules, case["position"])
        # The batch size of the whole games, so that nothing is compiled again.
        state = env.init_from(np.tile(game.observation(), (BOARDS, 1)))
        for letter in case["moves"].strip("-").lower():
            state = stepper(env)(state, np.full(BOARDS, "abcdef".index(letter), np.uint8))
        state = jax.tree.map(lambda field: np.asarray(field)[0], state)
        if case["position_after"] == "illegal":
            assert state.terminated and (game.is_over or state.margins.min() == -48), case
            continue
        after = oware.Game(rules, case["position_after"])
        assert_array_equal(state.observation, after.observation(), str(case))
        assert state.terminated == (case["final_margin"] != "-"), case
        if state.terminated:
            assert state.margins[game.to_move] == int(case["final_margin"]), case
        else:
            legal = "".join(itertools.compress("abcdef", state.legal_action_mask))
            assert legal == case["legal_after"].lower(), case


@pytest.mark.parametrize(("history", "plies"), [(12, 12), (14, 12), (11, 40)])
def test_a_cycle_longer_than_the_history_runs_on_to_the_limit(history, plies):
    env = make(history=history, ply_limit=40)
    state = env.init_from([CYCLE])
    for _ in range(41):
        state = stepper(env)(state, np.argmax(np.asarray(state.legal_action_mask), axis=1))
    assert (state._step_count[0], state.truncated[0]) == (plies, plies == 40)


def test_by_default_the_history_holds_the_whole_game():
    assert make(ply_limit=300).init_from(CYCLE)._history.low.size == 300


def test_the_ring_wraps_and_a_capture_empties_it():
    boards = np.random.default_rng(0).multinomial(48, [1 / 12] * 12, 30).astype(np.int32)
    record = jax.jit(_history.record)
    history = _history.start(8, boards[0])
    for board in boards[1:]:
        history, repeated = record(history, board, True, False)
        assert not repeated
    seen = [ago for ago in range(1, 30) if record(history, boards[-ago], True, False)[1]]
    assert seen == [2, 4, 6, 8]
    history, _ = record(history, boards[0], True, True)
    history, _ = record(history, boards[1], True, False)
    assert [ply for ply in range(30) if record(history, boards[ply], True, False)[1]] == [0]


def test_a_code_is_the_boards_rank():
    code = jax.jit(jax.vmap(_history._code))
    bars = np.array(list(itertools.combinations(range(17), 11)))
    low, _ = code(np.diff(bars, prepend=-1, append=17) - 1)
    assert sorted(low.tolist()) == list(range(len(bars)))
    # The highest rank of all, which needs more than 32 bits.
    low, high = code(np.array([[48] + [0] * 11]))
    assert (low[0], high[0]) == ((math.comb(59, 11) - 1) % 2**32, (math.comb(59, 11) - 1) % 255)


def test_ids_are_drawn_and_rewards_follow_them():
    env = make()
    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), 64))
    south = np.asarray(state.current_player)
    assert 16 < south.sum() < 48 and not state.seat.any()
    rust = oware.VecEnv(64, seed=0, autoreset="manual")
    rust.reset()
    total = np.zeros((64, 2))
    while not np.all(np.asarray(state.terminated)):
        actions = rust.sample_actions()
        state, expected = jax.device_get(stepper(env)(state, actions)), rust.step(actions)
        assert_array_equal(state.current_player ^ south, expected.player)
        assert_array_equal(state.seat, expected.player)
        total += state.rewards
    assert_array_equal(state.margins[np.arange(64), south], expected.final_margin)
    assert_array_equal(total, np.sign(state.margins))


def test_an_illegal_action_loses_and_a_finished_game_stands_still():
    env = make(ply_limit=1)
    before = env.init_from([CYCLE] * 5)
    state = stepper(env)(before, np.array([0, -1, 6, 261, 5]))
    assert state.rewards.tolist() == [[-1, 1]] * 4 + [[0, 0]]
    assert state.margins[:4].tolist() == [[-48, 48]] * 4
    assert state.terminated.tolist() == (~state.truncated).tolist() == [True] * 4 + [False]
    assert_array_equal(state.observation[:4], before.observation[:4])
    for action in (0, 5):
        after = stepper(env)(state, np.full(5, action))
        assert_same(after, state.replace(rewards=before.rewards))


def test_one_hot_observations_for_either_player():
    env = make(one_hot=True)
    counts = [30, 1, 0, 0, 0, 2, 3, 0, 0, 0, 0, 4, 5, 3]
    state = env.init_from(counts)
    views = oware.one_hot([oware.Game("oware", text(counts)).observation(seat) for seat in (0, 1)])
    assert state.observation.shape == env.observation_shape == (364,)
    assert_array_equal([state.observation, env.observe(state, 1)], views, strict=True)
    assert_array_equal(env.observe(state), views[0])


def test_auto_reset_starts_again_with_no_history():
    env = make()
    start = jax.jit(lambda counts: env.init_from(counts))(jnp.array(CYCLE))
    step = auto_reset(env.step, lambda key: start)

    def play(state, key):
        state = step(state, state.legal_action_mask.argmax(), key)
        return state, state.terminated

    _, ended = jax.lax.scan(play, start, jax.random.split(jax.random.key(0), 40))
    assert np.flatnonzero(ended).tolist() == [11, 23, 35]


@pytest.mark.parametrize("rules", ["abapa", "bantumi"])
def test_pgx_accepts_it(rules, monkeypatch):
    checks = importlib.import_module("pgx._src.api_test")
    # Pgx can know and draw only its own games.
    monkeypatch.setattr(checks, "EnvId", Literal[rules])
    monkeypatch.setattr(State, "save_svg", lambda *_: None, raising=False)
    monkeypatch.setattr(checks, "os", SimpleNamespace(remove=lambda _: None))
    # It samples with axis=1 even for a single game, which this JAX refuses for Pgx's own games too.
    monkeypatch.setattr(checks, "act_randomly", lambda key, mask: np.argmax(mask, axis=-1))
    env = make(rules)
    checks.api_test(env, 1)
    assert (env.id, env.version, env.num_players, env.num_actions) == (rules, "v1", 2, 6)


def test_bad_input_is_explained():
    env = make()
    one, many = env.init_from(CYCLE), env.init_from([CYCLE])
    for call, message in [
        (lambda: make("awari"), "awari-oracle"),
        (lambda: make(ply_limit=0), "ply_limit must be"),
        (lambda: make(history=1.5), "history must be"),
        (lambda: env.step(many, 0), "jax.vmap"),
        (lambda: env.step(one, 5.0), "one integer"),
        (lambda: make("abapa").step(one, 5), "plays abapa"),
        (lambda: env.init_from(oware.one_hot([CYCLE])), r"\(\.\.\., 14\)"),
    ]:
        with pytest.raises(oware.SettingError, match=message):
            call()
    for bad in ([4] * 14, [-1, 49] + [0] * 12):
        with pytest.raises(oware.PositionError, match="row 1: "):
            env.init_from([CYCLE, bad])


def test_a_missing_extra_is_named():
    result = python("-c", "import sys; sys.modules['jax'] = None; import oware.jax")
    assert re.search(r"MissingExtraError.*\[jax\]", result.stderr)


def test_the_manual_runs_without_pgx(root):
    blocks = re.findall(
        r"```python\n(.*?)```", (root / "docs/guides/jax.md").read_text(), re.DOTALL
    )
    result = python("-c", "\n".join(["import sys; sys.modules['pgx'] = None", *blocks]))
    assert blocks and result.returncode == 0, result.stderr


def test_the_example_runs(root):
    options = ["--rules=bantumi", "--iterations=1", "--boards=2", "--games=2", "--opponent=random"]
    result = python(root / "python/examples/gumbel_jax.py", *options)
    assert " vs random: +" in result.stdout, result.stderr


def some_moves(env):
    state = jax.vmap(env.init)(jax.random.split(jax.random.key(0), 4))
    step = jax.jit(jax.vmap(env.step))
    for _ in range(12):
        state = step(state, state.legal_action_mask.argmax(1))
    return state, jax.vmap(env.observe)(state, state.current_player), env.init_from(CYCLE)


def assert_same_leaves(found, expected):
    for one, other in zip(*map(jax.tree.leaves, (found, expected)), strict=True):
        assert_array_equal(np.asarray(one), np.asarray(other), strict=True)


@pytest.mark.parametrize("rules", ["awari-antilles", "bantumi"])
def test_strict_promotion_gives_the_same_states(rules):
    env = make(rules, one_hot=True)
    with jax.numpy_rank_promotion("raise"), jax.numpy_dtype_promotion("strict"):
        strict = some_moves(env)
    assert_same_leaves(strict, some_moves(env))


@pytest.mark.parametrize("rules", ["abapa", "bantumi"])
def test_flax_saves_and_restores_a_state(rules):
    from flax.serialization import from_bytes, to_bytes

    env = make(rules)
    state = env.step(env.init(jax.random.key(0)), 2)
    restored = from_bytes(env.init(jax.random.key(1)), to_bytes(state))
    assert_same_leaves(env.step(restored, 3), env.step(state, 3))
