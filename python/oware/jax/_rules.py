"""The rules on one board, without branches.

A board is 14 counts, seen by the mover. A set of pits of one row is an integer of six bits.
"""

import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.typing import ArrayLike

from oware._types import BUCKETS, COUNTS, PITS, SEEDS

_OWN_STORE, _OTHER_STORE = 12, 13
_PIT = np.arange(PITS, dtype=np.int32)
_SLOT = np.arange(COUNTS, dtype=np.int32)
_ROW = (1 << PITS) - 1
# Each slot's place on bantumi's circuit, which runs through the mover's store.
_KALAH_PLACE = np.array([0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 6, 0], np.int32)


def turn(board: Array) -> Array:
    """The board as the other player sees it."""
    return jnp.concatenate([board[6:12], board[:6], board[13:], board[12:13]])


def one_hot(board: Array) -> Array:
    """The flags of `oware.one_hot`."""
    hot = jnp.minimum(board, BUCKETS - 1)[:, None] == jnp.arange(BUCKETS, dtype=board.dtype)
    return hot.reshape(-1).astype(jnp.uint8)


def margin(rules: str, board: Array, repeated: Array) -> Array:
    """The mover's lead if the game stops here."""
    rows = _sum(board[:6] - board[6:12])
    if rules == "awari-oracle":
        rows = jnp.where(repeated, 0, rows)
    return board[_OWN_STORE] - board[_OTHER_STORE] + rows


def play(rules: str, board: Array, action: Array) -> tuple[Array, Array, Array]:
    """The board for whoever moves next, whether a store grew, and whether the turn passes."""
    if rules == "bantumi":
        after, passes = _sow_kalah(board, action)
    else:
        after, passes = _sow_oware(rules, board, action), jnp.bool_(True)
    return jnp.where(passes, turn(after), after), after[_OWN_STORE] > board[_OWN_STORE], passes


def legal_actions(rules: str, board: Array) -> Array:
    """The set of pits that can be played, which is empty if the board ends the game."""
    own, other = board[:6], board[6:12]
    occupied, fed = own > 0, _sum(other) > 0
    if rules == "bantumi":
        return _bits(occupied & fed)
    entering = own - (PITS - 1 - _PIT)
    legal = occupied & (fed | (entering > 0))
    if rules != "abapa":
        legal &= ~_grand_slams(rules, entering, other)
    pits = _bits(legal)
    if rules == "awari-oracle":
        pits = jnp.where(pits == 0, _bits(occupied), pits)
    return jnp.where(jnp.maximum(board[_OWN_STORE], board[_OTHER_STORE]) > SEEDS // 2, 0, pits)


def flags(pits: Array) -> Array:
    """A set of pits as six flags."""
    return _has(pits, _PIT)


def _spread(seeds: Array, circuit: int) -> tuple[Array, Array]:
    """The seeds that every pit of a circuit gets, and the number of pits that get one more."""
    laps = lax.div(seeds - 1, jnp.int32(circuit))
    return laps, seeds - circuit * laps


def _sow_oware(rules: str, board: Array, action: Array) -> Array:
    laps, reach = _spread(board[action], 11)
    distance = jnp.where(action > _SLOT, _SLOT + 12, _SLOT) - action
    sown = jnp.where(_SLOT < 12, laps + (distance <= reach), 0)
    board = jnp.where(distance == 0, 0, board + sown)

    row, last = board[6:12], action + reach - PITS
    ripe = _bits((row == 2) | (row == 3))
    to_last = jnp.where((last >= 0) & (last < PITS), (2 << last) - 1, 0)
    run = to_last & ~_up_to_highest(to_last & ~ripe)
    if rules == "awari-antilles":
        # Adding the run's lowest bit carries on through every 2 and 3, and clears just those.
        run = ripe & ~(ripe + (run & -run))
    if rules == "abapa":
        run = jnp.where(run == _bits(row > 0), 0, run)
    captured = _sum(jnp.where(flags(run), row, 0))
    board = jnp.where(_has(run << PITS, _SLOT), 0, board)
    return board + jnp.where(_SLOT == _OWN_STORE, captured, 0)


def _sow_kalah(board: Array, action: Array) -> tuple[Array, Array]:
    laps, reach = _spread(board[action], 13)
    distance = jnp.where(action >= _KALAH_PLACE, _KALAH_PLACE + 13, _KALAH_PLACE) - action
    sown = jnp.where(_SLOT != _OTHER_STORE, laps + (distance <= reach), 0)
    board = jnp.where(action == _SLOT, 0, board) + sown

    last = jnp.where(action + reach > 12, action + reach - 13, action + reach)
    opposite = _sum(jnp.where((last == _PIT) & (board[:6] == 1), board[11:5:-1], 0))
    takes = opposite > 0
    board = jnp.where(takes & ((last == _SLOT) | (11 - last == _SLOT)), 0, board)
    return board + jnp.where(takes & (_SLOT == _OWN_STORE), opposite + 1, 0), last != PITS


def _grand_slams(rules: str, entering: Array, row: Array) -> Array:
    """Which actions capture all of `row`, given the seeds still in hand as each gets there."""
    by_count = _sum(1 << (PITS * jnp.minimum(row, 4) + _PIT))
    zeros, ones, twos, threes = ((by_count >> (PITS * count)) & _ROW for count in range(4))
    # After 0, 1 or 2 full laps: the pits that would end up empty, if the last seed falls on or
    # after them (near), and if it falls before them (far).
    near = [ones | twos, zeros | ones, zeros]
    far = [zeros, jnp.int32(0), jnp.int32(0)]
    if rules == "awari-antilles":
        filled = _ROW & ~zeros
        unbroken = filled == _up_to_highest(filled)
        far = [jnp.where(unbroken, zeros | twos | threes, 0), ones | twos, zeros | ones]
    hands = jnp.int32(0)  # Bit n is set if n + 1 seeds take everything.
    for laps in range(3):
        early_enough = near[laps] & ~(near[laps] + 1)
        too_early = _up_to_highest(_ROW & ~far[laps]) >> 1
        hands |= (early_enough & ~too_early) << (11 * laps)
    return (entering > 0) & _has(hands, jnp.clip(entering - 1, 0, 31))


def _up_to_highest(pits: Array) -> Array:
    """Every pit from the first to the highest of `pits`."""
    for shift in (1, 2, 4):
        pits |= pits >> shift
    return pits


def _has(bits: Array, index: ArrayLike) -> Array:
    return ((bits >> index) & 1) == 1


def _bits(chosen: Array) -> Array:
    return _sum(chosen.astype(jnp.int32) << _PIT)


def _sum(row: Array) -> Array:
    # XLA computes a reduction once. Written as additions, it is redone for every pit that uses it.
    return row.sum(dtype=jnp.int32)
