"""Many players against each other."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from oware import _native
from oware._entrants import Lineup, PlayerLike, as_list
from oware._progress import Progress
from oware._results import Result, played
from oware._types import StrPath
from oware.errors import PlayerError


class Standing(Result):
    """A line of the rating list. `index` is the player's place as it was given.

    A player that was given a name has that as its `player`, and its full `spec` beside it.
    """

    index: int
    player: str
    weights_sha256: str | None
    elo: float
    elo_interval: tuple[float, float]
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    illegal_moves: int


class Pairing(Result):
    """One match, for its first player. It has all the fields of a match of `oware eval`."""

    indices: tuple[int, int]
    player: str
    opponent: str
    games: int
    score: float
    score_interval: tuple[float, float]


class Tournament(Result):
    """What `tournament` found. The players are strongest first."""

    rules: str
    seed: int
    anchor: str
    players: list[Standing]
    matches: list[Pairing]

    def __str__(self) -> str:
        def line(one: Standing) -> str:
            illegal = f" ({count} illegal moves)" if (count := one.get("illegal_moves")) else ""
            return f"{one.elo:+6.0f}  {one.player}{illegal}"

        return "\n".join(map(line, self.players))


def tournament(
    players: PlayerLike | Sequence[PlayerLike] | Mapping[str, PlayerLike],
    games: int = 100,
    *,
    gauntlet: bool = False,
    anchor: PlayerLike | None = None,
    checkpoints: int | Literal["all"] = 5,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    simulations: int | None = None,
    seed: int = 0,
    opening_plies: int = 4,
    openings: StrPath | None = None,
    balanced: bool = False,
    ply_limit: int = 1000,
    save: StrPath | None = None,
    one_hot: bool = False,
    threads: int = 0,
    progress: bool = True,
) -> Tournament:
    """Rate players against each other, with `games` for each pairing, as `oware tournament` does.

    A run stands for up to `checkpoints` of its checkpoints. A dict names its players, and there a
    run is its latest. `anchor`, by default the first player, is rated 0. In a `gauntlet` the first
    player meets each of the others, who don't meet each other. The other arguments are those of
    `evaluate`.
    """
    names: list[str] = []
    if isinstance(players, Mapping):
        names, players, checkpoints = [str(name) for name in players], list(players.values()), 1
    listed = as_list(players)
    place: int | str | None = None
    if anchor in names:
        place = names.index(anchor)
    elif isinstance(anchor, str | os.PathLike):
        place = os.fspath(anchor)
    elif anchor is not None:
        if anchor not in listed:
            raise PlayerError(f"the anchor {anchor!r} is not in the tournament: add it")
        place = listed.index(anchor)
    lineup = Lineup(listed, rules, seeds_per_pit, simulations, seed, one_hot, threads, names)
    options = {
        "opening_plies": opening_plies,
        "openings": openings,
        "balanced": balanced,
        "ply_limit": ply_limit,
        "save": save,
    }
    with Progress(progress) as display:
        outcome = _native.tournament(
            lineup, games, gauntlet, place, str(checkpoints), options, display.update
        )
    return played(outcome, "matches", lambda report: Tournament(_named(report, names)))


def _named(report: dict[str, Any], names: list[str]) -> dict[str, Any]:
    if names:
        report["anchor"] = names[report["anchor_index"]]
        for standing in report["players"]:
            standing.update(player=names[standing["index"]], spec=standing["player"])
        for match in report["matches"]:
            match["player"], match["opponent"] = (names[index] for index in match["indices"])
    return report
