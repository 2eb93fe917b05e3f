"""What the one-seat environments share: a batch of boards with an opponent on each."""

from __future__ import annotations

import operator
import os
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._entrants import PlayerLike
from oware._functions import Function, as_policy, takes_game
from oware._network import Network
from oware._player import Player
from oware._types import Flags, Observations, Policy, Positions
from oware.errors import PlayerError, SettingError

_SEATS = {"0": 0, "south": 0, "1": 1, "north": 1, "alternate": None}
_PICKLE_VERSION = 2

Opponents: TypeAlias = PlayerLike | Sequence[PlayerLike] | Mapping[Any, float]
"""An opponent, or a league from which each game draws one: a list, or a dict of weights."""


class Options(TypedDict, total=False):
    """The keyword arguments of every one-seat environment. `OwareEnv` explains them."""

    rules: str
    seeds_per_pit: int
    opponent: Opponents
    seat: Literal["south", "north", "alternate", 0, 1]
    reward: Literal["win", "margin"]
    one_hot: bool
    strict: bool
    position: Positions | None
    opening_plies: int
    ply_limit: int
    max_episode_steps: int | None
    threads: int


_DEFAULTS: Options = {
    "rules": "oware",
    "seeds_per_pit": 4,
    "opponent": "random",
    "seat": "south",
    "reward": "win",
    "one_hot": False,
    "strict": False,
    "position": None,
    "opening_plies": 0,
    "ply_limit": 1000,
    "max_episode_steps": None,
    "threads": 0,
}

INFO_KEYS = ("action_mask", "seat", "margin", "opponent", "illegal_move")


class View(NamedTuple):
    """Every board as the learner sees it, and what the step brought."""

    observation: Observations
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    margin: NDArray[np.int64]
    opponent: NDArray[np.int64]
    illegal_move: Flags
    reward: NDArray[np.float64]
    terminated: Flags
    truncated: Flags


class Finals(NamedTuple):
    """The last boards of just the games that the step ended."""

    board: NDArray[np.int64]
    observation: Observations
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    margin: NDArray[np.int64]
    opponent: NDArray[np.int64]
    illegal_move: Flags


def info(boards: View | Finals, row: int) -> dict[str, Any]:
    """The `info` of one board."""
    return {
        "action_mask": boards.action_mask[row].copy(),
        "seat": boards.seat.item(row),
        "margin": boards.margin.item(row),
        "opponent": boards.opponent.item(row),
        "illegal_move": boards.illegal_move.item(row),
    }


class _Member(NamedTuple):
    """An opponent of a league."""

    given: PlayerLike
    ready: Player | Policy
    """The same with its files read, so that a pickle holds the weights that it plays with."""


class Seats:
    """Boards on which the learner has one seat. It can be copied and pickled in mid-game."""

    def __init__(self, boards: int, options: Options) -> None:
        if unknown := sorted(options.keys() - _DEFAULTS.keys()):
            # TorchRL tries keywords of its own, and drops one only on reading Python's usual words.
            raise TypeError(
                f"got an unexpected keyword argument {unknown[0]!r}: "
                f"choose from {', '.join(_DEFAULTS)}"
            )
        self.boards = boards
        self.options: Options = {**_DEFAULTS, **options}
        seat, reward = str(self.options["seat"]).lower(), self.options["reward"]
        if seat not in _SEATS:
            raise SettingError(f"seat must be 'south', 'north' or 'alternate', not {seat!r}")
        if reward not in ("win", "margin"):
            raise SettingError(f"reward must be 'win' or 'margin', not {reward!r}")
        settings = {**self.options, "rules": options.get("rules"), "seat": _SEATS[seat]}
        if settings["max_episode_steps"] == -1:  # Gymnasium's word for no limit.
            settings["max_episode_steps"] = None
        self._native = _native.Seats(boards, self._league(self.options["opponent"]), settings)
        self.seed(secrets.randbits(63))

    def _league(self, opponents: Opponents) -> list[tuple[Any, _native.Player | Function, float]]:
        if isinstance(opponents, Mapping):
            weighted = list(opponents.items())
        elif isinstance(opponents, list | tuple):
            weighted = [(one, 1.0) for one in opponents]
        else:
            weighted = [(opponents, 1.0)]
        return self._enter((_Member(one, self._ready(one)), weight) for one, weight in weighted)

    def _ready(self, opponent: Any) -> Player | Policy:
        if isinstance(opponent, str | os.PathLike):
            return Player(opponent, threads=self.options["threads"])
        if isinstance(opponent, Network):
            return Player.from_evaluator(opponent, threads=self.options["threads"])
        if not callable(opponent):
            raise PlayerError(f"an opponent is a spec, a Player or a function, not {opponent!r}")
        if not isinstance(opponent, Player) and takes_game(opponent):
            return Player.from_function(opponent)
        policy: Policy = opponent
        return policy

    def _enter(
        self, league: Iterable[tuple[_Member, float]]
    ) -> list[tuple[Any, _native.Player | Function, float]]:
        def mover(ready: Player | Policy) -> _native.Player | Function:
            if isinstance(ready, Player):
                return ready._under(_native.Game(self.options["rules"]).rules)
            return as_policy(ready, self.options["one_hot"])

        return [(member, mover(member.ready), weight) for member, weight in league]

    def set_opponent(self, opponents: Opponents, boards: Iterable[int] | None = None) -> None:
        """Have `boards`, or all, draw from `opponents` from their next game on."""
        everyone = range(self.boards)
        chosen = everyone if boards is None else [everyone[board] for board in boards]
        self._native.set_league(chosen, self._league(opponents))

    def opponent(self, board: int) -> Opponents:
        """Whom the next game on `board` is against, as `set_opponent` takes it."""
        league = self._native.league(range(self.boards)[board])
        league = [(member.given, weight) for member, weight in league]
        if any(weight != 1 for _, weight in league):
            return dict(league)
        players: list[PlayerLike] = [given for given, _ in league]
        return players if players[1:] else players[0]

    def seed(self, seed: int | Sequence[int | None]) -> None:
        """Give board i its seed from a list, or `seed + i` as Gymnasium does. 64 bits count."""
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + self.boards)
        if negative := [one for one in seed if one is not None and one < 0]:
            raise SettingError(f"seed can't be negative: {negative[0]}")
        self._native.seed([None if one is None else operator.index(one) % 2**64 for one in seed])

    def reset(self, mask: ArrayLike | None = None, position: Positions | None = None) -> View:
        everywhere = np.ones(self.boards, bool)
        return View(*self._native.reset(everywhere if mask is None else mask, position))

    def step(self, actions: ArrayLike, autoreset: str = "manual") -> View:
        return View(*self._native.step(actions, autoreset))

    def finals(self) -> Finals:
        return Finals(*self._native.finals())

    def action_masks(self) -> Flags:
        return self._native.action_masks()

    def game(self, board: int) -> _native.Game:
        return self._native.game(range(self.boards)[board])

    def __reduce__(self) -> tuple[Any, ...]:
        games, leagues = self._native.save()
        state = {"version": _PICKLE_VERSION, "games": games, "leagues": leagues}
        return Seats, (self.boards, {**self.options, "opponent": "random"}), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] > _PICKLE_VERSION:
            raise SettingError("this environment was saved by a newer oware: upgrade to load it")
        if state["version"] == 1:  # Its one opponent was among the options, and kept no tree.
            spec = self.options["opponent"]
            if isinstance(spec, str) and re.match(r"\s*(net|mcts):.*time=", spec):
                self.set_opponent(f"{spec},reuse=false")
            state["leagues"] = [self._native.league(0)]
        self._native.restore(state["games"], [self._enter(league) for league in state["leagues"]])


class HasOpponent:
    """How an environment's opponent is read and changed."""

    _seats: Seats

    @property
    def opponent(self) -> Opponents:
        """The opponent or league of the first board's next game. Setting it is `set_opponent`."""
        return self._seats.opponent(0)

    @opponent.setter
    def opponent(self, opponent: Opponents) -> None:
        self.set_opponent(opponent)

    def set_opponent(self, opponent: Opponents, indices: int | Iterable[int] | None = None) -> None:
        """Change the opponent or league of all boards or some, from each one's next game on."""
        self._seats.set_opponent(opponent, [indices] if isinstance(indices, int) else indices)


def check_settable(name: str) -> None:
    """Refuse to set an option that could have no effect."""
    if name == "game" or (name in _DEFAULTS and name != "opponent"):
        raise SettingError(f"{name} can't be changed: make a new environment. Only opponent can")
