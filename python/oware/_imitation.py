"""The games of a player that has no tree to learn from, as the fields of `Samples`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from oware import _native
from oware._native import Game
from oware._player import Player
from oware._types import COUNTS, PITS
from oware.errors import SettingError

_MAX_GAMES = 1_000_000
_GAMES_AT_ONCE = 64


def imitate(
    player: Player,
    start: Game,
    games: int,
    seed: int,
    opening_plies: int = 8,
    ply_limit: int = 400,
    **others: Any,
) -> dict[str, Any]:
    """Each choice that `player` makes against itself, with the game's result as its value."""
    if others:
        raise SettingError(
            f"{min(others)} is for a Network or an evaluator; {player.spec} plays as it is"
        )
    if not (1 <= games <= _MAX_GAMES and 0 <= opening_plies < ply_limit):
        raise SettingError(
            f"games must be from 1 to {_MAX_GAMES}, and opening_plies from 0 to below ply_limit"
        )
    random = np.random.default_rng(seed)
    played = [
        _opening(start, int(random.integers(opening_plies + 1)), random) for _ in range(games)
    ]
    turns = sorted(_turns(player._under(start.rules), played, seed, ply_limit))
    game, ply, seat, action = np.array([turn[:4] for turn in turns], np.int64).reshape(-1, 4).T
    observation = np.frombuffer(b"".join(turn[4] for turn in turns), np.uint8).reshape(-1, COUNTS)
    margins = np.array([_margin(one) for one in played])
    margin = (margins[game] * (1 - 2 * seat)).astype(np.float32)
    return {
        "observation": observation.copy(),
        "action_mask": _native.action_masks(observation, start.rules),
        "policy": np.eye(PITS, dtype=np.float32)[action],
        "value": np.sign(margin),
        "margin": margin,
        "game": game,
        "moves": [one.moves for one in played],
        "rules": start.rules,
        "seed": seed,
        "action": action,
        "ply": ply,
        "player": seat.astype(np.uint8),
        "outcome": np.sign(margin),
        "truncated": np.array([not one.is_over for one in played])[game],
    }


def _opening(start: Game, plies: int, random: np.random.Generator) -> Game:
    game = start.copy()
    while game.plies < plies and not game.is_over:
        game.play(random.choice(game.legal_actions()))
    return game


def _turns(
    player: _native.Player, games: list[Game], seed: int, ply_limit: int
) -> Iterator[tuple[int, int, int, int, bytes]]:
    """Play `games` out. Yield the game, ply, seat, action and observation of each real choice."""
    moves_made = 0
    for first in range(0, len(games), _GAMES_AT_ONCE):
        live = list(enumerate(games[first : first + _GAMES_AT_ONCE], first))
        while live := [(at, one) for at, one in live if not one.is_over and one.plies < ply_limit]:
            boards = [at - first for at, _ in live]
            actions = player.act([one for _, one in live], boards, seed, moves_made)
            moves_made += len(live)
            for (at, game), action in zip(live, actions.tolist(), strict=True):
                if len(game.legal_actions()) > 1:
                    yield at, game.plies, game.to_move, action, game.observation().tobytes()
                game.play(action)


def _margin(game: Game) -> int:
    """South's. A game that was cut off is scored by own rows."""
    counts = game.observation(0).astype(int)
    by_rows = int(counts[:6].sum() + counts[12] - counts[6:12].sum() - counts[13])
    return by_rows if game.margin is None else game.margin
