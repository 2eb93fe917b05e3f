"""A run folder for a learner of your own."""

from __future__ import annotations

import json
import math
import os
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any, SupportsFloat

import numpy as np

from oware import _native
from oware._entrants import PlayerLike
from oware._lab import Rating, rate
from oware._tensors import on_host
from oware._types import StrPath
from oware.errors import SettingError


class Logger:
    """Writes a folder that `oware report` and TensorBoard draw beside the trainer's runs.

    Its clock starts now, and stops while it rates. There is nothing to close.

    Args:
        path: The folder, which must not hold a run.
        rules: The rule set that is being learned.
        config: Your settings. Runs that differ only in its "seed" are drawn as one line.
        seeds_per_pit: 1 to 4. Fewer make a smaller game, which gets no rating.
        rating_games: For each rating. 200 give about ±50 Elo.
        one_hot: Gives a policy function (N, 364) flags.
        resume: Go on with the log in `path`, or start one if there is none.

    Attributes:
        path: The folder.
    """

    def __init__(
        self,
        path: StrPath,
        rules: str,
        config: Mapping[str, Any] | None = None,
        *,
        seeds_per_pit: int = 4,
        rating_games: int = 200,
        one_hot: bool = False,
        resume: bool = False,
    ) -> None:
        if rating_games < 1:
            raise SettingError(f"rating_games must be at least 1, not {rating_games}")
        settings = json.dumps(dict(_flatten(config or {})))
        self._native = _native.Logger(path, rules, seeds_per_pit, settings, resume)
        self._rules, self._is_full = rules, seeds_per_pit == 4
        self._rating_games, self._one_hot = rating_games, one_hot
        self._started = time.perf_counter() - self._native.earlier_seconds
        self.path = self._native.path

    @property
    def seconds(self) -> float:
        """The time on its clock."""
        return time.perf_counter() - self._started

    def write(
        self,
        *,
        samples: float,
        player: PlayerLike | None = None,
        seconds: float | None = None,
        **values: SupportsFloat,
    ) -> Rating | None:
        """Add a line to the log, and return its rating if it has one.

        Args:
            samples: The positions that have been generated so far.
            player: Anything that `rate` takes. It is rated now.
            seconds: The time so far, in place of its own clock.
            values: Numbers to draw, such as `policy_loss=0.7`. A name that the trainer's runs have
                a chart for shares it.
        """
        now = self.seconds
        seconds, count = (
            _number("seconds", now if seconds is None else seconds),
            _number("samples", samples),
        )
        if not (0 <= seconds < math.inf and 0 <= count < math.inf):
            raise SettingError(f"samples and seconds are totals, not {samples} and {seconds}")
        numbers = {name: _number(name, value) for name, value in values.items()}
        rating = logged = None
        if player is not None:
            try:
                rating, logged = self._rate(player)
            finally:
                self._started = time.perf_counter() - now
        if rating and rating.illegal_moves:
            numbers["illegal_moves"] = rating.illegal_moves
        self._native.write(seconds, int(count), json.dumps(logged), numbers)
        return rating

    def _rate(self, player: PlayerLike) -> tuple[Rating, dict[str, Any]]:
        if not self._is_full:
            raise SettingError("only the 4-seed game has ratings: log a score from oware.evaluate")
        found = rate(
            [player],
            rules=self._rules,
            games=self._rating_games,
            precision=0,
            seed=self._native.lines,
            one_hot=self._one_hot,
        )
        rating = found.ratings[-1]
        search = re.search(r"\bsims=(\d+),reuse=false", rating.player)
        return rating, {
            "rating": rating.elo,
            "rating_interval": rating.elo_interval,
            "rating_games": rating.games,
            "rating_simulations": int(search[1]) if search else None,
            "ladder": found.ladder,
        }

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __repr__(self) -> str:
        return f"<Logger of {self.path}, {self._native.lines} lines>"


def _number(name: str, value: Any) -> float:
    try:
        return float(np.asarray(on_host(value), float).item())
    except (TypeError, ValueError) as error:
        raise SettingError(f"{name} must be one number, not {value!r}") from error


def _flatten(settings: Mapping[Any, Any], section: str = "") -> Iterator[tuple[str, Any]]:
    """Each setting by its dotted key. What TOML can't hold as it is becomes text."""
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{section}{key}.")
            continue
        plain = value.item() if isinstance(value, np.generic) else value
        is_number = isinstance(plain, int | float) and abs(plain) < 2**63
        yield f"{section}{key}", plain if is_number else str(plain)
