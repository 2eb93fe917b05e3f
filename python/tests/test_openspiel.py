"""Move-for-move agreement with OpenSpiel."""

import numpy as np
import pyspiel
import pytest

import oware

GAMES = 3000


def oware_view(state):
    counts = [round(48 * share) for share in state.observation_tensor(0)]
    return counts, state.legal_actions()


def mancala_view(state):
    """OpenSpiel keeps North's store, South's pits, South's store and North's pits."""
    board = [round(count) for count in state.observation_tensor(0)[:14]]
    counts = board[1:7] + board[8:14] + [board[7], board[0]]
    return counts, [(action - 1) % 7 for action in state.legal_actions()]


@pytest.mark.parametrize(
    ("rules", "name", "view"),
    [("abapa", "oware", oware_view), ("bantumi", "mancala", mancala_view)],
)
def test_random_games_agree(rules, name, view):
    states = [pyspiel.load_game(name).new_initial_state() for _ in range(GAMES)]
    games = [oware.Game(rules) for _ in range(GAMES)]
    env = oware.VecEnv(GAMES, rules, seed=0, autoreset="manual")
    step = env.reset()
    while not step.terminated.all():
        actions = env.sample_actions()
        for board in np.flatnonzero(~step.terminated):
            state, game = states[board], games[board]
            counts, legal = view(state)
            assert (counts, legal) == (game.observation(0).tolist(), game.legal_actions())
            assert state.current_player() == game.to_move == step.player[board]
            assert step.observation[board].tolist() == game.observation().tolist()
            state.apply_action(state.legal_actions()[legal.index(actions[board])])
            game.play(actions[board])
            assert state.is_terminal() == game.is_over
        step = env.step(actions)
        assert step.terminated.tolist() == [game.is_over for game in games]
    assert [state.returns()[0] for state in states] == np.sign(step.final_margin).tolist()
    assert [game.margin for game in games] == step.final_margin.tolist()
    if rules == "abapa":
        finals = [oware_view(state)[0] for state in states]
        assert [counts[12] - counts[13] for counts in finals] == step.final_margin.tolist()
        assert any(game.ending == "repetition" for game in games)
