"""Whatever a user passes as a player, in the form that matches take."""

from __future__ import annotations

import importlib
import operator
import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeAlias

from oware import _native
from oware._functions import Function, GameFunction, as_policy, name_of, takes_game
from oware._network import Network
from oware._player import Player
from oware._types import Policy
from oware.errors import PlayerError

PlayerLike: TypeAlias = str | os.PathLike[str] | Player | Network | Policy | GameFunction
"""A spec or a checkpoint's path, a `Player`, a `Network` to search with as "net", or a function."""

Entrant: TypeAlias = str | _native.Player | _native.Network | Function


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
        names: Sequence[str] | None = None,
    ) -> None:
        self.rules, self.seeds_per_pit, self.simulations = rules, seeds_per_pit, simulations
        self.seed, self.threads = seed, threads
        self.own_rules: list[tuple[str, str]] = []
        named = zip(players, names or _names(players), strict=True)
        self.players = [_enter(player, name, rules, one_hot) for player, name in named]


def _names(players: Sequence[PlayerLike]) -> list[str]:
    """What each is called if it is a function. Different ones of one name get their places too."""
    names = [name_of(player) for player in players]
    ids = {name: set[int]() for name in names}
    for player, name in zip(players, names, strict=True):
        ids[name].add(id(player))
    return [f"{name}#{at}" if len(ids[name]) > 1 else name for at, name in enumerate(names, 1)]


def _enter(player: PlayerLike, name: str, rules: str | None, one_hot: bool) -> Entrant:
    if isinstance(player, Player):
        return player._entrant(rules)
    if isinstance(player, Network):
        return player._native
    if isinstance(player, str | os.PathLike):
        return os.fspath(player)
    if not callable(player):
        raise TypeError(
            f"a player is a spec, a run, a Player, a Network or a function, not {player!r}"
        )
    function: Callable[..., object] = player
    if takes_game(function):
        return Player.from_function(function, name=name)._entrant(rules)
    return as_policy(function, one_hot)._replace(name=name)


def imported(module: str, attribute: str) -> Entrant:
    """The player of the spec `python:module:attribute`."""
    spec = f"python:{module}:{attribute}"
    # An installed command doesn't look in the working folder, where a user's own module is.
    if "" not in sys.path and os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    importlib.invalidate_caches()
    try:
        found = importlib.import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        raise PlayerError(
            f"{spec}: there is no module `{module}` in the working folder or on Python's path. "
            "Give its name without `.py`"
        ) from None
    try:
        player = operator.attrgetter(attribute)(found)
    except AttributeError:
        raise PlayerError(f"{spec}: {found.__file__ or module} has no `{attribute}`") from None
    if isinstance(player, type) or not (isinstance(player, Network) or callable(player)):
        raise PlayerError(f"{spec} is {player!r}: name a Player, a Network or a function")
    return _enter(player, spec, None, False)
