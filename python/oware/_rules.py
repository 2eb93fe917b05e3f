"""The rules as pure functions of arrays."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._types import Flags, Observations


@dataclass(frozen=True, eq=False)
class Transition:
    """What a move did on each board. `...` is the shape of the moves."""

    observation: Observations
    """(..., 14) the new board, seen by whoever moves next. A finished one is unswept."""
    action_mask: Flags
    """(..., 6) the legal actions there."""
    same_player: Flags
    """(...) whether the one who just moved moves again, as under "bantumi"."""
    terminated: Flags
    """(...) whether the game is over."""
    reward: NDArray[np.float32]
    """(...) +1, 0 or -1 for the one who just moved; 0 until the end."""
    margin: NDArray[np.int8]
    """(...) the final margin in seeds, likewise."""
    legal: Flags
    """(...) whether the move was legal. If not, the board is unchanged and the rest is zero."""


def step(observations: ArrayLike, actions: ArrayLike, rules: str) -> Transition:
    """Play one action on each of (..., 14) observations, which are seen by the mover.

    They hold no history, so nothing ends by repetition. An impossible board or an illegal action
    is an error that names the row.
    """
    return Transition(*_native.step(observations, actions, rules))


def successors(observations: ArrayLike, rules: str) -> Transition:
    """Like `step`, for all six actions on each board, which become a new axis. See `legal`."""
    return Transition(*_native.successors(observations, rules))
