"""Whatever a user passes as a player, in the form that matches take."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypeAlias

from oware import _native
from oware._functions import Function, as_policy
from oware._network import Network
from oware._player import Player
from oware._types import Policy

PlayerLike: TypeAlias = str | os.PathLike[str] | Player | Network | Policy
"""A spec or a checkpoint's path, a `Player`, a `Network` to search with as "net", or a policy."""


def as_list(players: PlayerLike | Sequence[PlayerLike]) -> list[PlayerLike]:
    if isinstance(players, str) or not isinstance(players, Sequence):
        return [players]
    return list(players)


class Lineup:
    """The players of a measurement and what it was told about them, for the native module."""

    def __init__(
        self,
        players: Sequence[PlayerLike],
        rules: str | None,
        seeds_per_pit: int | None,
        simulations: int | None,
        seed: int,
        one_hot: bool,
        threads: int,
    ) -> None:
        self.rules, self.seeds_per_pit, self.simulations = rules, seeds_per_pit, simulations
        self.seed, self.threads = seed, threads
        self.own_rules: list[tuple[str, str]] = []
        self.needs_rules = False
        self.players = [self._enter(player, one_hot) for player in players]

    def _enter(
        self, player: PlayerLike, one_hot: bool
    ) -> str | _native.Player | _native.Network | Function:
        if isinstance(player, Player):
            self.own_rules += [(player.spec, player.rules)] if player.rules else []
            self.needs_rules |= player._is_function
            return player._entrant(self.rules)
        if isinstance(player, Network):
            return player._native
        if isinstance(player, str | os.PathLike):
            return os.fspath(player)
        if not callable(player):
            raise TypeError(
                f"a player is a spec, a run, a Player, a Network or a function, not {player!r}"
            )
        self.needs_rules = True
        return as_policy(player, one_hot)
