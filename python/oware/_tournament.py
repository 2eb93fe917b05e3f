"""Many players against each other."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Literal

from oware import _native
from oware._entrants import Lineup, PlayerLike, as_list
from oware._results import Result
from oware._types import StrPath
from oware.errors import PlayerError


class Standing(Result):
    """A line of the rating list. `index` is the player's place as it was given."""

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
        return "\n".join(f"{one.elo:+6.0f}  {one.player}" for one in self.players)


def tournament(
    players: PlayerLike | Sequence[PlayerLike],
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
) -> Tournament:
    """Rate players against each other, with `games` for each pairing, as `oware tournament` does.

    A run stands for up to `checkpoints` of its checkpoints. `anchor`, by default the first player,
    is rated 0. In a `gauntlet` the first player meets each of the others, who don't meet each
    other. The other arguments are those of `evaluate`.
    """
    listed = as_list(players)
    place: int | str | None = None
    if isinstance(anchor, str | os.PathLike):
        place = os.fspath(anchor)
    elif anchor is not None:
        if anchor not in listed:
            raise PlayerError(f"the anchor {anchor!r} is not in the tournament: add it")
        place = listed.index(anchor)
    lineup = Lineup(listed, rules, seeds_per_pit, simulations, seed, one_hot, threads)
    options = {
        "opening_plies": opening_plies,
        "openings": openings,
        "balanced": balanced,
        "ply_limit": ply_limit,
        "save": save,
    }
    found = _native.tournament(lineup, games, gauntlet, place, str(checkpoints), options)
    return Tournament(json.loads(found))
