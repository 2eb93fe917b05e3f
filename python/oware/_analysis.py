"""What a player's search found."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Exact:
    """Bounds on the mover's final margin, from the player's endgame table and the game so far."""

    lower: int
    upper: int
    result: str | None
    """"win", "draw" or "loss", if that is certain."""


@dataclass(frozen=True)
class MoveAnalysis:
    """What a search thinks of one pit, for the player to move. None is what it doesn't know."""

    action: int
    move: str
    illegal: str | None
    """Why the pit can't be played."""
    prior: float | None
    visits: int
    """Simulations for MCTS, and nodes for minimax."""
    value: float | None
    margin: float | None
    proven: str | None
    """"win", "draw" or "loss"."""
    line: str
    """The move and the play expected after it."""
    exact: Exact | None


@dataclass(frozen=True)
class Analysis:
    """A search of one position, with an entry in `moves` for each of the six pits."""

    action: int
    value: float | None
    margin: float | None
    proven: str | None
    moves: tuple[MoveAnalysis, ...]
    exact: Exact | None

    @property
    def visits(self) -> NDArray[np.int64]:
        """(6,) the visits of each action."""
        return np.array([move.visits for move in self.moves], dtype=np.int64)

    @property
    def values(self) -> NDArray[np.float32]:
        """(6,) the value of each action, or NaN where there is none."""
        return np.array([move.value for move in self.moves], dtype=np.float32)

    @property
    def priors(self) -> NDArray[np.float32]:
        """(6,) the prior of each action, or 0 where there is none."""
        return np.array([move.prior or 0 for move in self.moves], dtype=np.float32)


@dataclass(frozen=True, eq=False)
class SearchResult:
    """A tree search of each of many positions, for the player to move."""

    action: NDArray[np.int64]
    """(N,) the move that the player makes."""
    value: NDArray[np.float32]
    """(N,) what that is worth, from -1 to 1."""
    visits: NDArray[np.int64]
    """(N, 6) the simulations through each move. A proven result ends the search early."""
    values: NDArray[np.float32]
    """(N, 6) the mean value of each move, or NaN where it was not visited."""
