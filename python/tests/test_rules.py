"""The rules as pure functions."""

from functools import partial

import numpy as np
import pytest

import oware

START = oware.Game().observation()
FIELDS = ("observation", "action_mask", "same_player", "terminated", "reward", "margin")
TAKERS = (oware.action_masks, oware.successors, partial(oware.step, actions=1))


def boards(rules, count=600):
    """From all stages of random games."""
    env = oware.VecEnv(count // 60, rules, seed=1, opening_plies=40)
    return np.concatenate([env.step(env.sample_actions()).observation for _ in range(60)])


@pytest.mark.parametrize("rules", oware.RULES)
def test_a_step_is_that_of_an_environment_started_there(rules):
    observations = boards(rules, 6000)
    env = oware.VecEnv(len(observations), rules, 0, positions=observations, autoreset="manual")
    start = env.reset()
    np.testing.assert_array_equal(start.observation, observations, strict=True)
    np.testing.assert_array_equal(oware.action_masks(observations, rules), start.action_mask)

    actions = env.sample_actions()
    found, expected = oware.step(observations, actions, rules), env.step(actions)
    for name in ("observation", "action_mask", "terminated", "reward"):
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), strict=True)
    np.testing.assert_array_equal(found.same_player, expected.player == expected.mover)
    np.testing.assert_array_equal(found.margin, expected.final_margin, strict=True)
    assert found.terminated.any() and found.same_player.any() == (rules == "bantumi")


@pytest.mark.parametrize("rules", oware.RULES)
def test_successors_are_the_steps_of_the_legal_actions(rules):
    observations = boards(rules).reshape(20, 30, 14)
    found = oware.successors(observations, rules)
    np.testing.assert_array_equal(found.legal, oware.action_masks(observations, rules), strict=True)
    *place, actions = found.legal.nonzero()
    expected = oware.step(observations[tuple(place)], actions, rules)
    for name in FIELDS:
        np.testing.assert_array_equal(getattr(found, name)[found.legal], getattr(expected, name))
    *place, _ = (~found.legal).nonzero()
    np.testing.assert_array_equal(found.observation[~found.legal], observations[tuple(place)])
    assert not any(getattr(found, name)[~found.legal].any() for name in FIELDS[1:])


@pytest.mark.parametrize("shape", [(), (0,), (3,), (2, 0, 4), (2, 3)])
def test_any_leading_shape(shape):
    observations = np.broadcast_to(START, (*shape, 14))
    assert oware.action_masks(observations, "oware").shape == (*shape, 6)
    for actions in (np.full(shape, 2), 2):
        after = oware.step(observations, actions, "oware")
        assert (after.observation.shape, after.reward.shape) == ((*shape, 14), shape)
    assert oware.successors(observations, "oware").action_mask.shape == (*shape, 6, 6)


@pytest.mark.parametrize(
    "convert", [np.ndarray.tolist, np.float32, np.asfortranarray, np.int16, oware.one_hot]
)
def test_observations_in_any_form(convert):
    observations = np.vstack([boards("bantumi", 60), [1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 4, 30, 11]])
    found = oware.successors(convert(observations), "bantumi").observation
    np.testing.assert_array_equal(found, oware.successors(observations, "bantumi").observation)


def test_observations_need_their_rules():
    for function in TAKERS:
        with pytest.raises(TypeError, match="rules"):
            function(START)
    with pytest.raises(oware.SettingError, match="rules"):
        oware.VecEnv(1, positions=START)
    with pytest.raises(oware.SettingError, match="rules"):
        oware.gymnasium.OwareEnv(position=START)


def test_errors_name_the_row():
    observations, actions = np.tile(START.astype(float), (2, 3, 1)), np.zeros((2, 3), int)
    for action, message in [(6, "6 is not an action"), (-300, "-300 is not an action")]:
        actions[1, 2] = action
        with pytest.raises(oware.IllegalMoveError, match=rf"row \(1, 2\): {message}"):
            oware.step(observations, actions, "oware")
    observations[1, 0, :2] = 0, 8
    with pytest.raises(oware.IllegalMoveError, match=r"row \(1, 0\).*the pit is empty"):
        oware.step(observations, 0, "oware")
    for count, message in [(5, "holds 49"), (np.nan, "hold nan"), (4.5, "4.5"), (260, "260")]:
        observations[0, 1, 3] = count
        for function in TAKERS:
            with pytest.raises(oware.PositionError, match=rf"row \(0, 1\).*{message}"):
                function(observations, rules="oware")
        with pytest.raises(oware.PositionError, match="row 1"):
            oware.VecEnv(3, positions=observations[0])
    with pytest.raises(oware.GameOverError, match="row 1"):
        oware.step([START, [1] * 12 + [25, 11]], [0, 0], "oware")
    with pytest.raises(oware.SettingError, match=r"shape \(2,\), not \(3,\)"):
        oware.step([START] * 2, [0] * 3, "oware")
