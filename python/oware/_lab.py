"""Measuring players, as the commands of the same names do."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any, Literal

from oware import _native
from oware._entrants import Lineup, PlayerLike, as_list
from oware._progress import Progress
from oware._results import Result, played
from oware._table import Table
from oware._types import StrPath, duration
from oware.errors import SettingError


class RungScore(Result):
    """A player's games against one rung of the ladder."""

    opponent: str
    opponent_elo: float
    games: int
    score: float


class Rating(Result):
    """A player's place on the ladder. The last three fields are None unless it is a checkpoint."""

    player: str
    weights_sha256: str | None
    elo: float
    elo_interval: tuple[float, float]
    games: int
    illegal_moves: int
    minimax_depth: float
    minimax_depth_extrapolated: bool
    rungs: list[RungScore]
    iteration: int | None
    samples: int | None
    seconds: float | None

    def __str__(self) -> str:
        low, high = self.elo_interval
        illegal = f", {count} illegal moves" if (count := self.get("illegal_moves")) else ""
        effort = f"{self.games} games{illegal}"
        return f"{self.player}: {self.elo:.0f} Elo ({low:.0f} to {high:.0f}, {effort})"


class Ratings(Result):
    """What `rate` found. Iterating or indexing gives each `Rating`."""

    ladder: int
    rules: str
    seed: int
    ratings: list[Rating]

    @property
    def elo(self) -> float:
        """That of the last player, which for a run is its latest checkpoint."""
        return self.ratings[-1].elo

    @property
    def elo_interval(self) -> tuple[float, float]:
        """Its 95% interval."""
        return self.ratings[-1].elo_interval

    @property
    def illegal_moves(self) -> int:
        """Its answers that were no legal move."""
        return self.ratings[-1].illegal_moves

    def __contains__(self, key: object) -> bool:
        return key in (self._fields if isinstance(key, str) else self.ratings)

    def __getitem__(self, key: str | int) -> Any:
        return super().__getitem__(key) if isinstance(key, str) else self.ratings[key]

    def __iter__(self) -> Iterator[Rating]:  # type: ignore[override]
        return iter(self.ratings)

    def __len__(self) -> int:
        return len(self.ratings)

    def __str__(self) -> str:
        return "\n".join(map(str, self.ratings))


def rate(
    players: PlayerLike | Sequence[PlayerLike],
    *,
    checkpoints: int | Literal["all"] = 1,
    simulations: int | None = None,
    precision: float = 30,
    games: int = 2000,
    rules: str | None = None,
    seed: int = 0,
    one_hot: bool = False,
    threads: int = 0,
    progress: bool = True,
) -> Ratings:
    """Rate a player or a `Run`, or several, on the fixed Elo scale where "random" is 0.

    Args:
        players: Anything that `evaluate` takes as a side, or a list of such.
        checkpoints: How many of a run's to rate, evenly spread and ending with the latest.
        simulations: As for `evaluate`.
        precision: Games go on until the 95% interval is at most twice this wide.
        games: Or until there are this many.
        rules: As for `evaluate`.
        seed: Seeds the openings and the players.
        one_hot: Gives a policy function (N, 364) flags.
        threads: The games played at once; 0 is one for each core.
        progress: Whether to show it, if the work is long.
    """
    listed = as_list(players)
    if not listed:
        raise SettingError("there is nobody to rate: give a player or a run")
    lineup = Lineup(listed, rules, None, simulations, seed, one_hot, threads)
    with Progress(progress) as display:
        outcome = _native.rate(lineup, str(checkpoints), precision, games, display.update)
    return played(outcome, "ratings", Ratings)


class WorstGame(Result):
    """The worst game found for a player in one seat. A negative margin is its loss."""

    seat: Literal["south", "north"]
    margin: int
    moves: str
    truncated: bool
    width: int
    record: str
    """The game as OGN. It is not in the JSON."""


class Exploit(Result):
    """What `exploit` found."""

    player: str
    rules: str
    seed: int
    seats: list[WorstGame]

    def __str__(self) -> str:
        return "\n".join(seat.record for seat in self.seats)


def exploit(
    player: PlayerLike,
    *,
    time: str | float | timedelta | None = None,
    width: int | None = None,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    simulations: int | None = None,
    seed: int = 0,
    one_hot: bool = False,
    threads: int = 0,
) -> Exploit:
    """Search for a game that beats `player` from the start position, in each seat.

    It takes `time`, 20 s by default. With only a `width`, the most lines to follow at once, it has
    no time limit and its result repeats. The other arguments are those of `evaluate`.
    """
    lineup = Lineup([player], rules, seeds_per_pit, simulations, seed, one_hot, threads)
    fields, records = _native.exploit(lineup, duration(time), width)
    found = Exploit(json.loads(fields))
    for seat, record in zip(found.seats, records, strict=True):
        seat.record = record
    return found


def solve(
    path: StrPath, *, seeds: int, rules: str = "oware", threads: int = 0, progress: bool = True
) -> Table:
    """Build the exact table of every board with up to `seeds` seeds in its pits, and open it.

    A smaller table at `path` is extended, and so is one that Ctrl-C left unfinished.
    """
    with Progress(progress) as display:
        _native.solve(os.fspath(path), rules, seeds, threads, display.update)
    return Table(path)
