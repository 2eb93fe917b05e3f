"""Matches, with the openings and statistics of `oware eval`."""

from __future__ import annotations

import copy
import dataclasses
from typing import Any, Literal

from oware import _native
from oware._entrants import Lineup, PlayerLike
from oware._progress import Progress
from oware._results import Result, played
from oware._types import StrPath


class SequentialTest(Result):
    """Where a sequential test stands."""

    elo0: float
    elo1: float
    llr: float
    bounds: tuple[float, float]
    decision: Literal["better", "not-better", "undecided"]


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
    illegal_moves: int = 0
    opponent_illegal_moves: int = 0

    def __getitem__(self, key: str) -> Any:
        """A field by its name in the JSON."""
        return {**self.report, **self.report["matches"][0]}[key]

    def __getattr__(self, name: str) -> Any:
        fields = vars(self).get("report", {"matches": [{}]})
        if name in fields or name in fields["matches"][0]:
            return self[name]
        raise AttributeError(f"a MatchResult has no field {name!r}")

    @property
    def sprt(self) -> SequentialTest | None:
        """The sequential test, if one was asked for."""
        fields = self.report["matches"][0].get("sprt")
        return SequentialTest(fields) if fields else None

    def to_dict(self) -> dict[str, Any]:
        """What `oware eval --json` prints."""
        return copy.deepcopy(self.report)

    def _pairs(self) -> str:
        lost, narrowly_lost, tied, *won = self.pentanomial
        return f"; pairs {sum(won)} won, {tied} tied, {lost + narrowly_lost} lost"

    def __str__(self) -> str:
        low, high = self.score_interval
        illegal = self.illegal_moves, self.opponent_illegal_moves
        has_perfect = "perfect" in (spec.partition(":")[0] for spec in (self.player, self.opponent))
        return (
            f"{self.player} vs {self.opponent}: +{self.wins} ={self.draws} -{self.losses}, "
            f"{self.score:.1%} ({low:.1%} to {high:.1%}), Elo {self.elo:+.0f}"
            f"{self._pairs() if has_perfect else ''}"
            f"{f', SPRT {self.sprt.decision}' if self.sprt else ''}"
            f"{f'; illegal moves: {illegal[0]} and {illegal[1]}' if any(illegal) else ''}"
        )


def evaluate(
    policy: PlayerLike,
    opponent: PlayerLike = "minimax:depth=6",
    games: int | None = None,
    *,
    sprt: bool | str | tuple[float, float] | None = None,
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
) -> MatchResult:
    """Play a match from distinct seeded openings, each from both seats, as `oware eval` does.

    If a player raises, or on Ctrl-C, the exception's `partial` is the result of the games so far.

    Args:
        policy: A spec, a `Run`, a `Player`, a `Network`, or `policy(observations, masks) ->
            actions`, which gets batches of up to 512. An illegal action raises `IllegalMoveError`.
            A function of one argument is played as by `Player.from_function`.
        opponent: Likewise.
        games: By default 200, or at most 20,000 with `sprt`.
        sprt: `(elo0, elo1)`, or True for (0, 10). The match stops once it is clear whether the
            player is `elo1` stronger or only `elo0`.
        rules: The default is that of a side that has its own, else "oware". A function can't say
            which it is for, so with one it must be given, unless the other side has its own.
        seeds_per_pit: 1 to 4. The default is what the sides' checkpoints learned, else 4.
        simulations: The search of each network that has no budget of its own. The default is 100
            for a run, a checkpoint or a `Network`, and 800 for "net".
        seed: Seeds the openings and the players.
        opening_plies: Random moves before each pair of games.
        openings: A file of games or positions to take the openings from instead.
        balanced: Leaves out openings that favour one side.
        ply_limit: Where a game is cut off and scored by own rows.
        save: Saves the games as OGN: all in one ".ogn" file, or a file each in a folder.
        one_hot: Gives a policy function (N, 364) flags.
        threads: The games played at once; 0 is one for each core.
        progress: Whether to show it, if the work is long.
    """
    lineup = Lineup([policy, opponent], rules, seeds_per_pit, simulations, seed, one_hot, threads)
    if sprt and not isinstance(sprt, str):
        sprt = "0,10" if sprt is True else ",".join(map(str, sprt))
    options = {
        "opening_plies": opening_plies,
        "openings": openings,
        "balanced": balanced,
        "ply_limit": ply_limit,
        "save": save,
    }
    with Progress(progress) as display:
        outcome = _native.evaluate(lineup, games, sprt or None, options, display.update)
    return played(outcome, "matches", _first_match)


def _first_match(report: dict[str, Any]) -> MatchResult:
    values = {**report, **report["matches"][0], "report": report}
    fields = (values[field.name] for field in dataclasses.fields(MatchResult))
    arguments: list[Any] = [tuple(value) if isinstance(value, list) else value for value in fields]
    return MatchResult(*arguments)
