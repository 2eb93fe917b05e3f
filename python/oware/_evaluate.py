"""Matches, with the openings and statistics of `oware eval`."""

from __future__ import annotations

import dataclasses
import json
from typing import Any

from oware import _native
from oware._entrants import PlayerLike, entrants


@dataclasses.dataclass(frozen=True)
class MatchResult:
    """A match, for the player measured. Intervals are 95%, over pairs of games."""

    player: str
    opponent: str
    games: int
    wins: int
    draws: int
    losses: int
    score: float
    score_interval: tuple[float, float]
    elo: float
    elo_interval: tuple[float, float]
    distinct_games: int
    truncated_games: int
    report: dict[str, Any] = dataclasses.field(repr=False, compare=False)
    """All that `oware eval --json` prints: version, rules, seed, openings, hashes and times."""

    def __getitem__(self, key: str) -> Any:
        """A field by its name in the JSON."""
        return {**self.report, **self.report["matches"][0]}[key]

    def __str__(self) -> str:
        low, high = self.score_interval
        return (
            f"{self.player} vs {self.opponent}: +{self.wins} ={self.draws} -{self.losses}, "
            f"{self.score:.1%} ({low:.1%} to {high:.1%}), Elo {self.elo:+.0f}"
        )


def evaluate(
    policy: PlayerLike,
    opponent: PlayerLike = "minimax:depth=6",
    games: int = 200,
    *,
    rules: str | None = None,
    seed: int = 0,
    opening_plies: int = 4,
    ply_limit: int = 1000,
    one_hot: bool = False,
    threads: int = 0,
) -> MatchResult:
    """Play a match from distinct seeded openings, each from both seats.

    Each side is a player spec, a `Player`, a `Network`, or `policy(observations, masks) ->
    actions`, which is called with batches of up to 512 positions, one-hot if `one_hot` is set. An
    illegal action raises `IllegalMoveError`. `rules` defaults to those of a side that has its own,
    else "oware".
    """
    sides, rules = entrants([policy, opponent], rules, one_hot)
    settings = {
        "games": games,
        "rules": rules,
        "seed": seed,
        "opening_plies": opening_plies,
        "ply_limit": ply_limit,
        "threads": threads,
    }
    report = json.loads(_native.evaluate(sides, settings))
    values = {**report, **report["matches"][0], "report": report}
    fields = (values[field.name] for field in dataclasses.fields(MatchResult))
    arguments: list[Any] = [tuple(value) if isinstance(value, list) else value for value in fields]
    return MatchResult(*arguments)
