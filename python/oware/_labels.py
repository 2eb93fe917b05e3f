"""Positions with the exact worth of every move."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._progress import Progress
from oware._table import Table
from oware._types import Flags, Observations, StrPath


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Labels:
    """Exact answers for positions with no history, for the player to move.

    A move is worth what the position that it leads to is. Margins are in seeds, as if play went on
    past 25. Indexing picks positions, as it picks the rows of an array.
    """

    observation: Observations
    """(N, 14) the positions."""
    result: NDArray[np.float32]
    """(N,) +1, 0 or -1, with best play on both sides."""
    move_results: NDArray[np.float32]
    """(N, 6) the same after each action, or NaN where it is illegal."""
    margin: NDArray[np.float32]
    """(N,) the final margin, or NaN where a table keeps only a bound on it."""
    move_margins: NDArray[np.float32]
    """(N, 6) the same after each action, and NaN too where it is illegal."""
    rules: str
    seeds_per_pit: int | None = None
    """The game that the positions are from, if that is known."""

    @property
    def action_mask(self) -> Flags:
        """(N, 6) the legal actions."""
        return ~np.isnan(self.move_results)

    def __len__(self) -> int:
        return len(self.result)

    def __getitem__(self, rows: Any) -> Labels:
        picked = {name: value[rows] for name, value in vars(self).items() if np.ndim(value)}
        return dataclasses.replace(self, **picked)

    def __repr__(self) -> str:
        return f"<Labels of {self.result.size} {self.rules} positions>"


def label(
    observations: ArrayLike,
    rules: str | None = None,
    table: Table | StrPath | None = None,
    *,
    threads: int = 0,
    progress: bool = True,
) -> Labels:
    """Solve every move of (..., 14) unfinished positions.

    Under "bantumi" any position can be solved, though an opening takes seconds. Under the other
    rule sets `table` must decide every move, and by default it reaches 12 seeds. A position that
    can't be solved exactly raises `PositionError`, which names its row.

    Args:
        observations: As counts or one-hot.
        rules: Needed unless there is a table.
        table: From `solve`.
        threads: 0 is one for each core.
        progress: Whether to show it, if the work is long.
    """
    with Progress(progress) as display:
        own, fields = _native.label(observations, rules, table, threads, display.update)
    return Labels(*fields, own)


def solved_positions(rules: str, seeds_per_pit: int = 4) -> Labels:
    """The 3,000 positions that `accuracy` asks about. In each, some move is worse than another.

    There is a set for "bantumi", and for "awari-oracle" with 3 or 4 seeds a pit.
    """
    own, fields = _native.solved_positions(rules, seeds_per_pit)
    return Labels(*fields, own, seeds_per_pit)
