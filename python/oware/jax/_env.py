"""Pgx's interface over the rules and the history."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Iterator
from typing import ClassVar

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from jax.typing import ArrayLike

from oware._native import Game, action_masks
from oware._types import BUCKETS, COUNTS, PITS, SEEDS
from oware.errors import SettingError
from oware.jax import _history, _rules
from oware.jax._state import State

_LARGEST_SETTING = 2**31 - 1


@contextlib.contextmanager
def _usual_promotion() -> Iterator[None]:
    """The rules mix flags with counts and broadcast on purpose, however strict the caller's JAX."""
    with jax.numpy_rank_promotion("allow"), jax.numpy_dtype_promotion("standard"):
        yield


@dataclasses.dataclass(frozen=True)
class Env:
    """One rule set as pure functions of one game, to be used with `jax.vmap` and `jax.jit`.

    It is hashable, so it can be a static argument.

    Attributes:
        rules: The rule set's name.
        ply_limit: The plies after which a game is truncated.
        seeds_per_pit: 1 to 4. The missing seeds start in the stores, half each.
        one_hot: Whether observations are the 364 flags of `oware.one_hot`.
        history: How many plies back a repetition is seen: by default the whole game. Each adds five
            bytes to a state, so fewer are faster, but a longer cycle is then missed.
    """

    rules: str = "oware"
    _: dataclasses.KW_ONLY
    ply_limit: int = 1000
    seeds_per_pit: int = 4
    one_hot: bool = False
    history: int = _LARGEST_SETTING

    num_players: ClassVar[int] = 2
    num_actions: ClassVar[int] = PITS
    version: ClassVar[str] = "v1"

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", Game(self.rules, seeds_per_pit=self.seeds_per_pit).rules)
        for name, least in (("ply_limit", 1), ("history", 0)):
            value = getattr(self, name)
            if not isinstance(value, int | np.integer) or not least <= value <= _LARGEST_SETTING:
                raise SettingError(
                    f"{name} must be an integer from {least} to {_LARGEST_SETTING}, not {value!r}"
                )

    @property
    def id(self) -> str:
        """The name of the rule set."""
        return self.rules

    @property
    def observation_shape(self) -> tuple[int, ...]:
        return (COUNTS * BUCKETS if self.one_hot else COUNTS,)

    def init(self, key: Array) -> State:
        """A new game. As in Pgx, `key` draws the id of the player who moves first."""
        board = Game(seeds_per_pit=self.seeds_per_pit).observation()
        state: State = self._start_each(board, jax.random.bernoulli(key).astype(jnp.int32))
        return state

    def init_from(self, observations: ArrayLike) -> State:
        """A game from each row of (..., 14) counts, with no history and player 0 to move as South.

        A finished position is terminated at once, with its margins and no reward. The counts are
        checked, except inside `jit` or `vmap`, where they have no values yet.
        """
        boards = _checked_boards(observations, self.rules)
        state: State = self._start_each(boards, np.zeros(boards.shape[:-1], np.int32))
        return state

    @_usual_promotion()
    def step(self, state: State, action: ArrayLike, key: Array | None = None) -> State:
        """Play `action`. Nothing is random, so `key` is ignored.

        An action that is masked or out of range loses, and moves no seed. A finished game stays as
        it is, with rewards of zero.
        """
        self._check_state(state)
        action = _checked_action(action)
        live = ~(state.terminated | state.truncated)
        pit = jnp.clip(action, 0, PITS - 1).astype(jnp.int32)
        moved = live & (pit == action) & state.legal_action_mask[pit]
        forfeited = live & ~moved

        before = state._board.astype(jnp.int32)
        after, captured, passes = _rules.play(self.rules, before, pit)
        board = jnp.where(moved, after, before).astype(jnp.uint8)
        counts = board.astype(jnp.int32)
        player = state.current_player ^ (moved & passes)
        plies = state._step_count + live

        history, repeated = state._history, jnp.bool_(False)
        if history is not None:
            history, repeated = _history.record(history, counts, moved, captured)
        legal = _rules.legal_actions(self.rules, counts)
        ends = forfeited | (moved & (repeated | (legal == 0)))
        stops = live & ~ends & (plies >= self.ply_limit)
        lead = jnp.where(forfeited, -SEEDS, _rules.margin(self.rules, counts, repeated))
        margins = jnp.where(ends | stops, _by_player(lead, player), state._margins)
        return state.replace(
            current_player=player,
            observation=self._encode(board),
            rewards=jnp.where(ends, jnp.sign(margins), 0).astype(jnp.float32),
            terminated=state.terminated | ends,
            truncated=state.truncated | stops,
            legal_action_mask=_rules.flags(legal) | state.terminated | ends,
            _step_count=plies,
            _board=board,
            _seat=state._seat ^ (moved & passes),
            _margins=margins,
            _history=history,
        )

    @_usual_promotion()
    def observe(self, state: State, player_id: ArrayLike | None = None) -> Array:
        """The board as `player_id` sees it: by default, the player to move."""
        self._check_state(state)
        board = state._board
        if player_id is not None:
            board = jnp.where(state.current_player == player_id, board, _rules.turn(board))
        return self._encode(board)

    # Outside jit, each of its many small operations would be compiled alone.
    @functools.partial(jax.jit, static_argnums=0)
    def _start_each(self, boards: Array, players: Array) -> State:
        start = self._start
        for _ in boards.shape[:-1]:
            start = jax.vmap(start)
        return start(boards, players)

    @_usual_promotion()
    def _start(self, board: Array, player: Array) -> State:
        counts = board.astype(jnp.int32)
        legal = _rules.legal_actions(self.rules, counts)
        over = legal == 0
        lead = jnp.where(over, _rules.margin(self.rules, counts, jnp.bool_(False)), 0)
        # Cycles have an even length and fit within the game. Bantumi has none.
        plies = 0 if self.rules == "bantumi" else min(self.history, self.ply_limit) // 2 * 2
        return State(
            current_player=player,
            observation=self._encode(board),
            rewards=jnp.zeros(2, jnp.float32),
            terminated=over,
            truncated=jnp.bool_(False),
            legal_action_mask=_rules.flags(legal) | over,
            _step_count=jnp.int32(0),
            _board=board,
            _seat=jnp.int8(0),
            _margins=_by_player(lead, player),
            _history=_history.start(plies, counts) if plies else None,
            _rules=self.rules,
        )

    def _encode(self, board: Array) -> Array:
        return _rules.one_hot(board) if self.one_hot else board

    def _check_state(self, state: State) -> None:
        if state.env_id != self.rules:
            raise SettingError(
                f"the state is a game of {state.env_id}, but this environment plays {self.rules}: "
                "use the environment that made it"
            )
        if state._board.ndim != 1:
            raise SettingError(
                f"the state is a batch of shape {state._board.shape[:-1]}, but this method takes "
                "one game: wrap it in jax.vmap"
            )


make = Env
"""Pgx's name for making an environment."""


def _by_player(lead: Array, player: Array) -> Array:
    return jnp.where(jnp.arange(2) == player, lead, -lead).astype(jnp.int8)


def _checked_action(action: ArrayLike) -> Array:
    array = jnp.asarray(action)
    if array.ndim != 0 or not jnp.issubdtype(array.dtype, jnp.integer):
        raise SettingError(
            f"an action must be one integer from 0 to 5, not {array.dtype} of shape {array.shape}"
        )
    return array


def _checked_boards(observations: ArrayLike, rules: str) -> Array:
    counts = observations if isinstance(observations, Array) else np.asarray(observations)
    if counts.shape[-1:] != (COUNTS,) or not jnp.issubdtype(counts.dtype, jnp.integer):
        raise SettingError(
            f"observations must be integer counts of shape (..., {COUNTS}), not {counts.dtype} of "
            f"shape {counts.shape}"
        )
    if not isinstance(counts, jax.core.Tracer):
        action_masks(counts, rules)  # It refuses an impossible board.
    return jnp.asarray(counts, jnp.uint8)
