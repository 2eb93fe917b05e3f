"""The latest positions since a capture, each as an exact code of five bytes.

With the seeds in play fixed, the combinatorial number system ranks the boards from 0 to fewer than
C(59, 11). That is below 2**32 * 255, so the rank's remainders by those two identify it.
"""

import math
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array

from oware._types import SEEDS

_RANKED = 11  # The twelfth pit holds the rest.
_PIT = np.arange(_RANKED, dtype=np.int32)

# What each pit adds to the rank, by the seeds up to and including it.
_TERMS = np.array(
    [math.comb(seeds + pit, pit + 1) for pit in range(_RANKED) for seeds in range(SEEDS + 1)],
    np.int64,
)
_LOW = (_TERMS % 2**32).astype(np.uint32)
_HIGH = (_TERMS % 255).astype(np.uint32)

# Weights that sum a board into its running totals, four to an integer: cumsum is slow on the CPU.
_SHIFTS = np.arange(0, 32, 8, dtype=np.int32)
_TOTALS = (np.tri(12, _RANKED, dtype=np.int32).reshape(3, 4, -1) << _SHIFTS[:, None]).sum(
    axis=1, dtype=np.int32
)


class History(NamedTuple):
    """A ring of codes. Even and odd plies have a row each, so a row has one side to move.

    Attributes:
        low: (2, plies / 2) uint32
        high: (2, plies / 2) uint8
        quiet: () int32, the plies since the latest capture.
    """

    low: Array
    high: Array
    quiet: Array


def start(plies: int, board: Array) -> History:
    """A history that holds only `board`, with room for an even number of `plies`."""
    low, high = _code(board)
    shape = (2, plies // 2)
    return History(jnp.full(shape, low), jnp.full(shape, high), jnp.int32(0))


def record(history: History, board: Array, moved: Array, captured: Array) -> tuple[History, Array]:
    """Add `board`, and say whether it was there already. Without a move, nothing changes."""
    low, high = _code(board)
    quiet = jnp.where(moved, jnp.where(captured, 0, history.quiet + 1), history.quiet)
    row, earlier = quiet & 1, quiet >> 1
    columns = jnp.arange(history.low.shape[1])

    # Selects, here and below, are faster than indexing under vmap.
    same = columns < earlier
    for ring, part in ((history.low, low), (history.high, high)):
        same &= jnp.where(row, ring[1], ring[0]) == part
    slot = (jnp.arange(2)[:, None] == row) & (columns == earlier % len(columns))
    longer = History(jnp.where(slot, low, history.low), jnp.where(slot, high, history.high), quiet)
    return longer, moved & _any(same)


def _any(flags: Array) -> Array:
    # XLA takes a slower path to reduce more than 32 values, so fold them first.
    half = (len(flags) + 1) // 2
    return (flags[:half] | flags[-half:]).any()


def _code(board: Array) -> tuple[Array, Array]:
    packed = (board[:_RANKED] * _TOTALS).sum(axis=1, dtype=jnp.int32)
    totals = ((packed[:, None] >> _SHIFTS) & 255).reshape(-1)[:_RANKED]
    terms = _PIT * (SEEDS + 1) + totals
    low = jnp.take(_LOW, terms, mode="clip").sum(dtype=jnp.uint32)
    high = jnp.take(_HIGH, terms, mode="clip").sum(dtype=jnp.uint32) % 255
    return low, high.astype(jnp.uint8)
