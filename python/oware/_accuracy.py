"""How close a player is to perfect play, as `oware accuracy` measures it."""

from __future__ import annotations

import json
import os
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from oware import _native
from oware._entrants import Lineup, PlayerLike
from oware._functions import as_floats
from oware._labels import Labels, label
from oware._player import Player
from oware._progress import Progress
from oware._results import Result, whole
from oware._table import Table
from oware._types import PITS, StrPath
from oware.errors import SettingError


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


class _Report(Result):
    """It prints as the command's table."""

    _table = ""

    def __str__(self) -> str:
        return self._table or repr(self)


class Accuracy(_Report):
    """What `accuracy` found with a table. Its own figures are those of `games`."""

    player: str
    rules: str
    accuracy: float | None
    interval: tuple[float, float]
    positions: int
    illegal_moves: int
    games: SampleAccuracy
    uniform: SampleAccuracy


class Miss(Result):
    """A solved position in which a player missed the best moves."""

    position: str
    margin: int | None
    played: str
    correct: str
    seeds_lost: int | None
    result_lost: int


class _OnSolved(Result):
    positions: int
    accuracy: float
    """The share of best moves."""
    interval: tuple[float, float]
    result_kept: float
    result_kept_interval: tuple[float, float]
    value_error: float | None
    positions_with_margins: int
    """Those in which every move's margin is known. The next two are means over these alone."""
    mean_seeds_lost: float | None
    margin_error: float | None
    illegal_moves: int


class PhaseAccuracy(_OnSolved):
    """A player's accuracy in one phase of the game."""

    phase: str
    seeds: tuple[int, int]


class SolvedAccuracy(_OnSolved, _Report):
    """What `accuracy` found on solved positions."""

    player: str
    rules: str
    by_phase: list[PhaseAccuracy]
    mistakes: list[Miss]


@overload
def accuracy(player: PlayerLike, table: None = None, **options: Any) -> SolvedAccuracy: ...
@overload
def accuracy(
    player: PlayerLike, table: Table | StrPath, *, positions: Labels | np.ndarray, **options: Any
) -> SolvedAccuracy: ...
@overload
def accuracy(player: PlayerLike, table: Table | StrPath, **options: Any) -> Accuracy: ...
def accuracy(  # type: ignore[misc]  # The overloads leave the keywords to this signature.
    player: PlayerLike,
    table: Table | StrPath | None = None,
    *,
    positions: int | Labels | ArrayLike | None = None,
    mistakes: int = 0,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    simulations: int | None = None,
    seed: int = 0,
    one_hot: bool = False,
    threads: int = 0,
    progress: bool = True,
) -> Accuracy | SolvedAccuracy:
    """Measure how far `player` is from perfect play.

    With no table, it is asked for the best move in the `solved_positions` of its game. With one, it
    is asked to keep the result in positions from games, and in as many drawn uniformly.

    `positions` is how many: by default all 3,000 solved ones, or 2,000. Or it is your own:
    `Labels`, or observations, which are labelled as by `label`. Each sample lists its `mistakes`
    costliest mistakes. The other arguments are those of `evaluate`.
    """
    if positions is None or isinstance(positions, int | np.integer):
        lineup = Lineup([player], rules, seeds_per_pit, simulations, seed, one_hot, threads)
        count = None if positions is None else int(positions)
        with Progress(progress) as display:
            return _read(*_native.accuracy(lineup, table, count, mistakes, display.update))

    labels: Any = positions
    if not hasattr(labels, "move_results"):
        labels = label(
            labels, rules or _own_rules(player, table), table, threads=threads, progress=progress
        )
    if seeds_per_pit is None:
        seeds_per_pit = getattr(labels, "seeds_per_pit", None)
    lineup = Lineup([player], rules, seeds_per_pit, simulations, seed, one_hot, threads)
    if own := getattr(labels, "rules", None):
        if rules is not None and _native.Game(rules).rules != own:
            raise SettingError(f"the positions are labelled for {own}, and say nothing of {rules}")
        lineup.own_rules.append(("the set of positions", own))
    shape = (*np.shape(labels.observation)[:-1], PITS)
    results, margins = (
        as_floats(name, getattr(labels, name), shape, np.float32).reshape(-1, PITS)
        for name in ("move_results", "move_margins")
    )
    with Progress(progress) as display:
        marking = labels.observation, results, margins
        return _read(*_native.accuracy_on(lineup, *marking, mistakes, display.update))


def _read(texts: tuple[str, str], error: BaseException | None) -> Accuracy | SolvedAccuracy:
    fields, table = json.loads(texts[0]), texts[1]
    found = SolvedAccuracy(fields) if "by_phase" in fields else Accuracy(fields)
    found._table = table
    return whole(found, error)


def _own_rules(player: PlayerLike, table: Table | StrPath | None) -> str | None:
    """The rule set of `player`, where no table names one."""
    if table is not None:
        return None
    return getattr(
        Player(player) if isinstance(player, str | os.PathLike) else player, "rules", None
    )
