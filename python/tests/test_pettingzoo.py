"""The two-seat environment."""

import copy
import pickle

import pytest
from pettingzoo.test import api_test, seed_test

import oware

WIN = "1-0-0-0-0-1-1-0-0-0-0-4-23-18-S"
CYCLE = "0-0-0-0-0-1-0-0-0-0-0-1-24-22-S"
FEED = "1-0-0-0-0-1-0-0-0-0-0-0-23-23-S"


def finish(env):
    """Each agent's last reward, flags and info."""
    last = {}
    for agent in env.agent_iter():
        observation, *last[agent] = env.last()
        over = last[agent][1] or last[agent][2]
        env.step(None if over else env.action_space(agent).sample(observation["action_mask"]))
    return last


@pytest.mark.parametrize("rules", oware.RULES)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_api_and_seed(rules):
    api_test(oware.pettingzoo.env(rules, one_hot=rules == "abapa"), num_cycles=300)
    seed_test(lambda: oware.pettingzoo.env(rules))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copied_cycle_ends_on_time_and_pays_both(duplicate):
    env = oware.pettingzoo.env("abapa", position=CYCLE)
    env.reset()
    for action in (5, 5, 0, 0, 1):
        env.step(action)
    env = duplicate(env)
    assert finish(env) == {"player_0": [1, True, False, {}], "player_1": [-1, True, False, {}]}
    assert env.unwrapped.game.plies == 12


def test_the_ply_limit_truncates():
    env = oware.pettingzoo.env(ply_limit=10)
    env.reset()
    assert finish(env)["player_0"] == [0, False, True, {}]


def test_an_illegal_move_forfeits_unless_strict():
    env = oware.pettingzoo.env("abapa")
    env.reset(options={"position": FEED})
    with pytest.raises(oware.IllegalMoveError):
        env.step(6)
    env.step(0)
    assert finish(env)["player_0"] == [-1, True, False, {"illegal_move": True}]
    env = oware.pettingzoo.env("abapa", position=WIN, strict=True)
    env.reset()
    with pytest.raises(oware.IllegalMoveError):
        env.step(1)


def test_an_extra_move_keeps_the_agent():
    env = oware.pettingzoo.env("bantumi")
    env.reset()
    env.step(2)
    assert env.agent_selection == "player_0"
    assert not env.observe("player_1")["action_mask"].any()
