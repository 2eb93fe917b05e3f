"""Endgame tables, as `oware solve` makes them."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._types import Flags, Observations


@dataclass(frozen=True, eq=False)
class Probe:
    """What a table says of boards with no history, for the player to move. NaN is unknown.

    Bounds are final margins in seeds, if play went on past 25. They are equal under "bantumi",
    and under "awari-oracle" with up to 31 seeds.
    """

    in_table: Flags
    """(N,) whether the board has few enough seeds."""
    lower: NDArray[np.float32]
    """(N,) the mover can force at least this."""
    upper: NDArray[np.float32]
    """(N,) the opponent can hold the mover to this."""
    result: NDArray[np.float32]
    """(N,) +1, 0 or -1 where the bounds decide the game."""
    action: NDArray[np.int64]
    """(N,) a move that forces `lower`, or -1."""
    move_lower: NDArray[np.float32]
    """(N, 6) `lower` after each legal action."""
    move_upper: NDArray[np.float32]
    """(N, 6) `upper` after each legal action."""


class Table:
    """An endgame table. It pickles as its path.

    A file of over 128 MB is mapped and not read, so it must not be overwritten while in use.

    Attributes:
        rules: Its rule set.
        seeds: The most seeds in play on any of its boards.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.path.abspath(path)
        self._native = _native.Table(self._path)
        self.rules: str = self._native.rules
        self.seeds: int = self._native.seeds

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Table:
        """Open a table file. A damaged block raises `TableError` when it is first read."""
        return cls(path)

    def check(self) -> None:
        """Read the whole file, and raise `TableError` if any of it is damaged."""
        self._native.check()

    def census(self, *, threads: int = 0) -> dict[int, dict[int, int]]:
        """For each number of seeds, how many boards have each exact value."""
        layers = json.loads(self._native.census(threads))["layers"]
        return {
            layer["seeds"]: {int(value): count for value, count in layer["values"].items()}
            for layer in layers
        }

    def probe(self, observations: ArrayLike) -> Probe:
        """Look up observations of any leading shape, as counts or one-hot."""
        bounds, action = self._native.probe(observations)
        lower, upper = np.moveaxis(bounds, -1, 0)
        sign = np.sign(lower[..., 0])
        return Probe(
            in_table=~np.isnan(sign),
            lower=lower.take(0, -1),
            upper=upper.take(0, -1),
            result=np.where(sign == np.sign(upper[..., 0]), sign, np.float32("nan"))[()],
            action=action,
            move_lower=lower[..., 1:].copy(),
            move_upper=upper[..., 1:].copy(),
        )

    def sample(
        self,
        n: int,
        seeds: int | tuple[int, int] | None = None,
        seed: int = 0,
        *,
        held_out: bool | None = None,
    ) -> Observations:
        """Draw (n, 14) unfinished positions uniformly, with replacement.

        Every way to fill the pits and the stores is as likely, whether or not play can reach it.
        So most have close to the most seeds.

        Args:
            n: How many.
            seeds: Their seeds in play, or the fewest and the most. By default, any.
            seed: The random seed.
            held_out: False leaves out the quarter of all boards that `accuracy` draws from, under
                "awari-oracle" the shipped positions among them. True keeps only that quarter.
        """
        span = (0, self.seeds) if seeds is None else seeds
        return self._native.sample(n, np.broadcast_to(span, 2).tolist(), held_out, seed)

    def __fspath__(self) -> str:
        return self._path

    def __reduce__(self) -> tuple[Any, ...]:
        return Table.load, (self._path,)

    def __repr__(self) -> str:
        return f"<Table of {self.rules} up to {self.seeds} seeds>"
