"""What the one-seat environments share: a batch of boards with an opponent on each."""

from __future__ import annotations

import os
import secrets
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._player import Player
from oware._types import Flags, Observations, Policy
from oware.errors import PlayerError, SettingError

_SEATS = {"0": 0, "south": 0, "1": 1, "north": 1, "alternate": None}


class Options(TypedDict, total=False):
    """The keyword arguments of every one-seat environment. `OwareEnv` explains them."""

    rules: str
    opponent: str | os.PathLike[str] | Player | Policy
    seat: Literal["south", "north", "alternate", 0, 1]
    reward: Literal["win", "margin"]
    one_hot: bool
    strict: bool
    position: str | Sequence[str] | None
    opening_plies: int
    ply_limit: int
    threads: int


_DEFAULTS: Options = {
    "rules": "oware",
    "opponent": "random",
    "seat": "south",
    "reward": "win",
    "one_hot": False,
    "strict": False,
    "position": None,
    "opening_plies": 0,
    "ply_limit": 1000,
    "threads": 0,
}


class View(NamedTuple):
    """Every board, as the learner sees it."""

    observation: Observations
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    margin: NDArray[np.int64]
    terminated: Flags
    truncated: Flags
    illegal_move: Flags

    @property
    def ended(self) -> Flags:
        return self.terminated | self.truncated

    def info(self, board: int) -> dict[str, Any]:
        return {
            "action_mask": self.action_mask[board].copy(),
            "seat": int(self.seat[board]),
            "margin": int(self.margin[board]),
            "illegal_move": bool(self.illegal_move[board]),
        }


class Seats:
    """Boards on which the learner has one seat. It can be copied and pickled in mid-game."""

    def __init__(self, boards: int, options: Options) -> None:
        if unknown := sorted(options.keys() - _DEFAULTS.keys()):
            raise TypeError(f"unknown option {unknown[0]!r}: choose from {', '.join(_DEFAULTS)}")
        self.boards = boards
        self.options: Options = {**_DEFAULTS, **options}
        seat, reward = str(self.options["seat"]).lower(), self.options["reward"]
        if seat not in _SEATS:
            raise SettingError(f"seat must be 'south', 'north' or 'alternate', not {seat!r}")
        if reward not in ("win", "margin"):
            raise SettingError(f"reward must be 'win' or 'margin', not {reward!r}")
        settings = {**self.options, "seat": _SEATS[seat], "positions": self.options["position"]}
        self._native = _native.Seats(boards, self._opponent(), settings)
        self.seed(secrets.randbits(63))

    def _opponent(self) -> _native.Player | Policy:
        opponent, rules = self.options["opponent"], _native.Game(self.options["rules"]).rules
        if isinstance(opponent, str | os.PathLike):
            opponent = Player(opponent, threads=self.options["threads"])
        if isinstance(opponent, Player):
            return opponent._under(rules)
        if not callable(opponent):
            raise PlayerError(f"an opponent is a spec, a Player or a function, not {opponent!r}")
        return opponent

    def seed(self, seed: int | Sequence[int | None]) -> None:
        """Give board i the seed `seed + i`, or its own from a list."""
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + self.boards)
        self._native.seed(seed)

    def reset(
        self, mask: ArrayLike | None = None, position: str | Sequence[str] | None = None
    ) -> View:
        self._native.reset(np.ones(self.boards, bool) if mask is None else mask, position)
        return self.view()

    def step(self, actions: ArrayLike, *, skip_finished: bool = False) -> View:
        self._native.step(actions, skip_finished)
        return self.view()

    def view(self) -> View:
        return View(*self._native.view())

    def rewards(self, view: View) -> NDArray[np.float64]:
        """Nothing but the rules' own ending, or a forfeit, pays a reward."""
        result = view.margin if self.options["reward"] == "margin" else np.sign(view.margin)
        return np.where(view.terminated, result, 0).astype(np.float64)

    def game(self, board: int) -> _native.Game:
        return self._native.game(board)

    def __reduce__(self) -> tuple[Any, ...]:
        return Seats, (self.boards, self.options), {"version": 1, "games": self._native.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise SettingError("this environment was saved by a newer oware: upgrade to load it")
        self._native.restore(state["games"])
