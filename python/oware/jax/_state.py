"""A game in progress, as a pytree."""

from __future__ import annotations

import contextlib
import dataclasses
from typing import Any

import jax
from jax import Array

from oware.jax._history import History


@jax.tree_util.register_dataclass
@dataclasses.dataclass(frozen=True)
class State:
    """One game, with Pgx's fields. Under `jax.vmap` each gains a leading axis.

    Attributes:
        current_player: () int32, the id of the player to move. It is not a seat: see `seat`.
        observation: (14,) uint8 counts seen by that player, or (364,) flags with `one_hot`.
        rewards: (2,) float32 by player id: +1, 0 or -1 on the step that terminates, else 0.
        terminated: () bool, whether the rules or an illegal action ended the game.
        truncated: () bool, whether it reached the ply limit instead.
        legal_action_mask: (6,) bool. It is all true once terminated.
    """

    current_player: Array
    observation: Array
    rewards: Array
    terminated: Array
    truncated: Array
    legal_action_mask: Array
    # Pgx allows no other public field, so the rest are read through properties.
    _step_count: Array
    _board: Array
    _seat: Array
    _margins: Array
    _history: History | None
    _rules: str = dataclasses.field(metadata={"static": True})

    @property
    def env_id(self) -> str:
        """The name of the rule set."""
        return self._rules

    @property
    def seat(self) -> Array:
        """() int8: where `current_player` sits, 0 for South and 1 for North."""
        return self._seat

    @property
    def margins(self) -> Array:
        """(2,) int8 by player id: the final lead in seeds, and 0 until the game is over.

        A truncated game is scored by own rows, and an illegal action as -48.
        """
        return self._margins

    def replace(self, **fields: Any) -> State:
        """A copy with other values for some fields."""
        return dataclasses.replace(self, **fields)


def _register_with_flax() -> None:
    """Flax serialises only the types that it is told of, and not every pytree."""
    from flax import serialization

    names = [field.name for field in dataclasses.fields(State) if not field.metadata]

    def save(state: State) -> dict[str, Any]:
        return {name: serialization.to_state_dict(getattr(state, name)) for name in names}

    def load(like: State, saved: dict[str, Any]) -> State:
        restore = serialization.from_state_dict
        return like.replace(**{name: restore(getattr(like, name), saved[name]) for name in names})

    serialization.register_serialization_state(State, save, load)


# Flax is optional, and one that is too old for this JAX fails with either error.
with contextlib.suppress(ImportError, AttributeError):
    _register_with_flax()
