"""From a grid to runs whose settings are all known to work."""

from __future__ import annotations

import itertools
import math
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from oware import _native
from oware._sweep.jobs import Job
from oware._train import assignments
from oware.errors import SettingError

MAX_RUNS = 500
"""As many as a report holds."""
BUDGETS = ("time", "iterations", "samples")
PRESETS = ("blink", "sprint", "quick", "long")


def plan(
    folder: Path,
    grid: Mapping[str, Iterable[Any]],
    seeds: int | Iterable[int],
    shared: Mapping[str, Any],
) -> list[Job]:
    """The runs, a random seed at a time, so that a sweep that is cut short still spans its grid."""
    if "seed" in grid or "seed" in shared:
        raise SettingError("give the random seeds as seeds=3 or seeds=[7, 8], and not as a setting")
    if both := sorted(grid.keys() & shared.keys()):
        raise SettingError(f"{both[0]} is both swept and fixed: give it once")
    seeds = range(seeds) if isinstance(seeds, int | np.integer) else seeds
    axes = {key: _values(key, values) for key, values in {"seeds": seeds, **grid}.items()}
    if math.prod(map(len, axes.values())) > MAX_RUNS:
        raise SettingError(
            f"a sweep has at most {MAX_RUNS} runs: split the grid, or take fewer seeds"
        )
    cells = [
        dict(zip(("seed", *grid), cell, strict=True)) for cell in itertools.product(*axes.values())
    ]

    def budget(cell: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in {**shared, **cell}.items() if key in BUDGETS}

    preset = max((_settle(budget(cell))[1]["preset"] for cell in cells), key=PRESETS.index)
    jobs = [_job(folder, cell, shared, preset) for cell in cells]
    name, count = Counter(job.folder.name for job in jobs).most_common(1)[0]
    if count > 1:
        raise SettingError(f"the run {name} comes {count} times: give each value and seed once")
    return jobs


def _values(key: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise SettingError(f"{key} needs a list of values, as in [{values!r}]")
    listed = list(itertools.islice(values, MAX_RUNS + 1))
    if not listed:
        raise SettingError(f"{key} needs at least one value")
    return [
        value.tolist() if isinstance(value, np.ndarray | np.generic) else value for value in listed
    ]


def _job(folder: Path, cell: dict[str, Any], shared: Mapping[str, Any], preset: str) -> Job:
    _, written = _settle({**shared, **cell}, preset)
    swept = {key: value for key, value in cell.items() if key != "seed"}
    texts = {key: written.get(key, str(value)) for key, value in swept.items()}
    parts = [f"{key.rpartition('.')[2]}-{_slug(text)}" for key, text in texts.items()]
    own = folder / "_".join([*parts, f"seed-{written['seed']}"])
    config, _ = _settle({**shared, **cell}, preset, own)
    return Job(own, swept, config)


def _settle(
    settings: Mapping[str, Any], preset: str | None = None, folder: Path | None = None
) -> tuple[str, dict[str, str]]:
    others = dict(settings)
    config = others.pop("config", None)
    # A worker on Ray has another working folder.
    if others.get("init"):
        others["init"] = os.path.abspath(others["init"])
    request = {"path": folder, "resume": True, "preset": preset, "config": config, "flags": []}
    return _native.settle({**request, "set": list(assignments(others))})


def _slug(text: str) -> str:
    """`text` as part of a file's name, which no other text shares."""
    plain = text.strip("[]").replace(", ", "-")
    if re.fullmatch(r"[a-z0-9.+-]{1,40}", plain):
        return plain
    stem = re.sub(r"[^A-Za-z0-9]+", "-", Path(plain).stem)[:24]
    return f"{stem}-{zlib.crc32(text.encode(errors='replace')):08x}"
