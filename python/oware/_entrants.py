"""Whatever a user passes as a player, in the form that matches take."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from typing import TypeAlias

from oware import _native
from oware._functions import Function, as_policy
from oware._network import Network
from oware._player import Player
from oware._types import Policy
from oware.errors import RulesWarning

PlayerLike: TypeAlias = str | os.PathLike[str] | Player | Network | Policy
"""A spec or a checkpoint's path, a `Player`, a `Network` to search with as "net", or a policy."""

NET_SIMULATIONS = 800


def as_player(network: Network, simulations: int = NET_SIMULATIONS) -> Player:
    return Player.from_evaluator(network, simulations=simulations)


def as_list(players: PlayerLike | Sequence[PlayerLike]) -> list[PlayerLike]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        return [players]
    return list(players)


def entrants(
    players: Sequence[PlayerLike],
    rules: str | None,
    one_hot: bool,
    simulations: int = NET_SIMULATIONS,
) -> tuple[list[str | _native.Player | Function], str | None]:
    """Return `players` for the native module, and `rules` or else those that one of them has."""
    players = [as_player(one, simulations) if isinstance(one, Network) else one for one in players]
    own_rules = (one.rules for one in players if isinstance(one, Player))
    if rules is None and (rules := next(filter(None, own_rules), None)):
        for named in (Player(one) for one in players if isinstance(one, str | os.PathLike)):
            if named.rules not in (None, rules):
                message = f"{named.spec} is for {named.rules}, but will play {rules}: give `rules`"
                warnings.warn(message, RulesWarning, stacklevel=3)

    def convert(player: PlayerLike) -> str | _native.Player | Function:
        if isinstance(player, Player):
            return player._entrant(rules)
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        if not callable(player):
            raise TypeError(
                f"a player is a spec, a run, a Player, a Network or a function, not {player!r}"
            )
        return as_policy(player, one_hot)

    return [convert(player) for player in players], rules
