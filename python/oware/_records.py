"""Game records."""

from __future__ import annotations

import json

from oware import _native
from oware._native import Game
from oware._results import Result
from oware._types import StrPath


class Record(Result):
    """A game as `oware replay` reads it. `margin` is South's, or None if it is unfinished."""

    rules: str
    start: str
    moves: str
    plies: int
    position: str
    margin: int | None
    ending: str | None
    result: str | None
    """The result that the record declares, as written."""
    tags: dict[str, str]
    notes: list[str]
    """Oddities met in reading it."""

    @property
    def iteration(self) -> int | None:
        """The iteration that played it, if it is from a run's self-play."""
        written = self.tags.get("iteration", "")
        return int(written) if written.isdecimal() else None

    @property
    def game(self) -> Game:
        """A new `Game` with these moves played."""
        return Game(self.rules, self.start, self.moves)


def read_games(path: StrPath, rules: str | None = None) -> list[Record]:
    """Read a file of OGN, move strings, CSV or PlayStrategy's notation, and check every move.

    A folder stands for its OGN files. `rules` defaults to the rule set that each record names,
    else "oware".
    """
    return [Record(fields) for fields in json.loads(_native.read_games(path, rules))]
