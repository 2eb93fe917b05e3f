"""How close a player is to perfect play, as `oware accuracy` measures it."""

from __future__ import annotations

import json
from typing import Any, overload

from oware import _native
from oware._entrants import Lineup, PlayerLike
from oware._results import Result
from oware._table import Table
from oware._types import StrPath


class Mistake(Result):
    """A position in which a player gave up the result."""

    position: str
    result: str
    played: str
    correct: str
    seeds_lost: int


class SampleAccuracy(Result):
    """A player's accuracy on one sample of positions."""

    positions: int
    accuracy: float | None
    interval: tuple[float, float]
    mean_seeds_lost: float | None
    value_error: float | None
    by_seeds: list[Result]
    mistakes: list[Mistake]


class Accuracy(Result):
    """What `accuracy` found with a table. Its own figures are those of `games`."""

    player: str
    rules: str
    accuracy: float | None
    interval: tuple[float, float]
    positions: int
    games: SampleAccuracy
    uniform: SampleAccuracy


class Miss(Result):
    """A solved position in which a player missed the best moves."""

    position: str
    margin: int
    played: str
    correct: str
    seeds_lost: int


class _OnSolved(Result):
    positions: int
    accuracy: float
    """The share of best moves."""
    interval: tuple[float, float]
    mean_seeds_lost: float
    result_kept: float
    margin_error: float | None


class PhaseAccuracy(_OnSolved):
    """A player's accuracy in one phase of the game."""

    phase: str
    seeds: tuple[int, int]


class SolvedAccuracy(_OnSolved):
    """What `accuracy` found on the shipped solved positions."""

    player: str
    rules: str
    by_phase: list[PhaseAccuracy]
    mistakes: list[Miss]


@overload
def accuracy(player: PlayerLike, table: None = None, **options: Any) -> SolvedAccuracy: ...
@overload
def accuracy(player: PlayerLike, table: Table | StrPath, **options: Any) -> Accuracy: ...
def accuracy(  # type: ignore[misc]  # The overloads leave the keywords to this signature.
    player: PlayerLike,
    table: Table | StrPath | None = None,
    *,
    positions: int | None = None,
    mistakes: int = 0,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    simulations: int | None = None,
    seed: int = 0,
    one_hot: bool = False,
    threads: int = 0,
) -> Accuracy | SolvedAccuracy:
    """Measure how often `player` keeps the result that `table` proves.

    It is asked about `positions` positions from games, by default 2,000, and as many drawn
    uniformly. With no table, under "bantumi", it is asked for the best move in solved positions
    from every phase of the game, by default all 3,000. Each sample lists its `mistakes` costliest
    mistakes. The other arguments are those of `evaluate`.
    """
    lineup = Lineup([player], rules, seeds_per_pit, simulations, seed, one_hot, threads)
    found = json.loads(_native.accuracy(lineup, table, positions, mistakes))
    return SolvedAccuracy(found) if table is None else Accuracy(found)
