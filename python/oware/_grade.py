"""Grading every move of played games, as `oware analyze --record` does."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from oware import _native
from oware._entrants import Lineup, PlayerLike
from oware._native import Game
from oware._progress import Progress
from oware._records import Record, read_games
from oware._types import StrPath


def grade(
    records: StrPath | Record | Game | Iterable[Record | Game],
    judge: PlayerLike = "perfect",
    *,
    rules: str | None = None,
    simulations: int | None = None,
    seed: int = 0,
    one_hot: bool = False,
    threads: int = 0,
    progress: bool = True,
) -> list[dict[str, Any]]:
    """Grade every move of some games. The rows suit `pandas.DataFrame`.

    Each has the `game` and the `ply`, both from 1; the `seat` and its `player`; the `move`, and the
    letters of all the `best` ones; the `seeds_lost` and the `value_lost` against those; a `mark` of
    "inaccuracy", "mistake", "blunder" or None; and whether all that is `exact` or the judge's
    opinion. What the judge doesn't know is None. A move that was `forced`, or part of a match's
    random `opening`, was not its player's choice.

    Args:
        records: A file or a folder as for `read_games`, or records or games, or just one.
        judge: Anything that `evaluate` takes as a side. "perfect" is exact, or raises. A player
            with a table is exact where that reaches.
        rules: The rule set of a file that doesn't say, or for a judge that learned another.
        simulations: As for `evaluate`.
        seed: Seeds the judge.
        one_hot: Gives a policy function (N, 364) flags.
        threads: The moves graded at once; 0 is one for each core.
        progress: Whether to show it, if the work is long.
    """
    if isinstance(records, str | os.PathLike):
        records = read_games(records, rules)
    games = []
    for one in [records] if isinstance(records, Record | Game) else records:
        if not isinstance(one, Record | Game):
            raise TypeError(f"only a Record or a Game can be graded, not {one!r}")
        games.append((one, []) if isinstance(one, Game) else (one.game, list(one.tags.items())))
    lineup = Lineup([judge], rules, None, simulations, seed, one_hot, threads)
    with Progress(progress) as display:
        rows: list[dict[str, Any]] = json.loads(_native.grade(lineup, games, display.update))
    return rows
