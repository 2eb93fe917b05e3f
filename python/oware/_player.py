"""Players by name."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._native import Game
from oware._network import as_counts
from oware._types import PITS, SEEDS
from oware.errors import PlayerError, SettingError


@dataclass(frozen=True)
class Exact:
    """What the player's endgame table says: bounds on the mover's final margin, with no history."""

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


class Player:
    """A player such as "greedy", "minimax:depth=6", "net:sims=800", or a checkpoint's path.

    It plays whichever rules a game has. A checkpoint file plays only its own, unless `rules` names
    others. Searches release the GIL, use up to `threads` threads for a batch (0 is one for each
    core), and stop on Ctrl-C. At a fixed budget the seed decides every move.

    A player is also a policy: `player(observations, masks)`.
    """

    def __init__(
        self,
        spec: str | os.PathLike[str],
        rules: str | None = None,
        seed: int = 0,
        *,
        threads: int = 0,
    ) -> None:
        if not 0 <= operator.index(seed) < 2**64:
            raise SettingError(f"seed must be from 0 to 2**64 - 1, not {seed}")
        self._given = os.fspath(spec), rules
        self._seed, self._threads, self._moves_made = seed, threads, 0
        self._default = _native.Player(self._given[0], rules, threads)
        self._by_rules = {self._default.rules: self._default}

    @property
    def spec(self) -> str:
        """The spec, with its defaults spelled out."""
        return self._default.spec

    @property
    def rules(self) -> str | None:
        """The only rule set that it plays, or None if it plays any."""
        is_bound = self._given[1] is not None or self._default.has_own_rules
        return self._default.rules if is_bound else None

    def act(self, game: Game) -> int:
        """The action to play in `game`."""
        return int(self.act_batch([game])[0])

    def act_batch(self, games: Iterable[Game]) -> NDArray[np.int64]:
        """An action for each game, searched in parallel. The games must share a rule set."""
        batch = list(games)
        rules = sorted({game.rules for game in batch})
        if len(rules) > 1:
            raise SettingError(f"a batch needs one rule set, but this has {', '.join(rules)}")
        native = self._under(rules[0]) if rules else self._default
        return self._count(native.act(batch, self._seed, self._moves_made))

    def __call__(
        self, observations: ArrayLike, masks: ArrayLike | None = None
    ) -> NDArray[np.int64]:
        """An action for each observation, under `rules` or else "oware".

        Observations carry no history, so the player can't see a repetition coming.
        """
        counts = as_counts(observations)
        if counts.shape != np.shape(observations):
            # One-hot counts stop at 25, and only one count can be above that.
            counts = counts + (counts == counts.max(-1, keepdims=True)) * (
                SEEDS - counts.sum(-1, keepdims=True)
            )
        actions = self._default.act_on_observations(counts, masks, self._seed, self._moves_made)
        return self._count(actions)

    def analyze(self, game: Game) -> Analysis:
        """Search `game`, and return the visits, value and line of each move."""
        found = json.loads(self._under(game.rules).analyze(game, self._seed))
        for entry in (found, *found["moves"]):
            entry["exact"] = entry["exact"] and Exact(**entry["exact"])
        moves = tuple(MoveAnalysis(**found["moves"][action]) for action in range(PITS))
        return Analysis(
            found["action"], found["value"], found["margin"], found["proven"], moves, found["exact"]
        )

    def _count(self, actions: NDArray[np.int64]) -> NDArray[np.int64]:
        self._moves_made += len(actions)
        return actions

    def _under(self, rules: str) -> _native.Player:
        if rules not in self._by_rules:
            if self.rules is not None:
                raise PlayerError(
                    f"{self.spec} is for {self.rules}, not {rules}: "
                    f'to play it there anyway, use Player(..., rules="{rules}")'
                )
            self._by_rules[rules] = _native.Player(self._given[0], rules, self._threads)
        return self._by_rules[rules]

    def __reduce__(self) -> tuple[Any, ...]:
        state = {"threads": self._threads, "moves_made": self._moves_made}
        return Player, (*self._given, self._seed), state

    def __setstate__(self, state: dict[str, int]) -> None:
        if state["threads"] != self._threads:
            Player.__init__(self, *self._given, self._seed, threads=state["threads"])
        self._moves_made = state["moves_made"]

    def __repr__(self) -> str:
        return f"Player({self.spec!r})"
