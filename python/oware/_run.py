"""Run folders."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from oware import _native
from oware._lab import Rating, Ratings
from oware._network import Network
from oware._records import Record, read_games
from oware._selfplay import Samples
from oware._types import StrPath
from oware.errors import RunError


class Config(dict[str, Any]):
    """Settings by section, as in `config.toml`. A dotted key works too."""

    def __missing__(self, key: str) -> Any:
        if key not in self:
            raise KeyError(key)
        section, name = key.split(".")
        return self[section][name]

    def __contains__(self, key: object) -> bool:
        section, _, name = str(key).partition(".")
        inner = super().get(section)
        return super().__contains__(key) or (isinstance(inner, dict) and name in inner)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


class Run:
    """A run folder, as it was when it was loaded. It goes wherever a path or a player does.

    Attributes:
        path: The folder.
        config: Every setting.
        metrics: The lines of its log, ready for `pandas.DataFrame`.
        progress: The share of its budget that is spent, from 0 to 1.
        checkpoints: Its checkpoint files, oldest first and ending with the latest.
        rating: The rating that it closed with, if it has one and has not trained since.
    """

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).absolute()
        config, metrics, progress, checkpoints, closing = _native.read_run(self.path)
        self.config = Config(json.loads(config))
        self.metrics: list[dict[str, Any]] = json.loads(metrics)
        self.progress: float = progress
        self.checkpoints: list[Path] = checkpoints
        self.rating: Rating | None = Ratings(json.loads(closing)).ratings[0] if closing else None

    @classmethod
    def load(cls, path: StrPath) -> Run:
        """Read a run, finished or not."""
        return cls(path)

    @property
    def network(self) -> Network:
        """Its latest checkpoint, read now."""
        return Network.load(self.path)

    def games(self) -> list[Record]:
        """The self-play games that it has kept, in order. `output.games` is their share of all."""
        file = self.path / "selfplay-games.csv"
        if file.exists() and file.stat().st_size:
            return read_games(file)
        if self.config["output.games"] == 0:
            raise RunError(f'{self.path} kept no games: train with set={{"output.games": 0.1}}')
        return []

    def replay(self) -> Samples:
        """Its replay buffer at its last save, oldest first."""
        rules, seed, size = (self.config[key] for key in ("rules", "seed", "seeds_per_pit"))
        arrays = {**_native.read_replay(self.path), "game": np.empty(0, np.int64)}
        return Samples(**arrays, moves=[], rules=rules, seed=seed, seeds_per_pit=size)

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __repr__(self) -> str:
        return f"Run.load({os.fspath(self)!r})"


def report(
    runs: StrPath | Sequence[StrPath],
    out: StrPath | None = None,
    *,
    x: Literal["seconds", "samples", "games", "flops"] | None = None,
    svg: StrPath | None = None,
) -> Path:
    """Write the page of `oware report`, and return its path. `svg` is a folder for each chart.

    Runs that differ only by seed become a mean and a band. A folder of runs stands for them all.
    """
    folders = [runs] if isinstance(runs, str | os.PathLike) else list(runs)
    return _native.report(folders, out, x, svg)
