"""A grid of settings, trained over several random seeds."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Any

from oware import _native
from oware._extras import check_trainer, needs
from oware._progress import Progress
from oware._run import report
from oware._sweep.jobs import train_here
from oware._sweep.plan import plan
from oware._sweep.result import Sweep
from oware._types import StrPath, duration
from oware.errors import SettingError

__all__ = ["Sweep", "sweep"]


def sweep(
    path: StrPath,
    grid: Mapping[str, Iterable[Any]],
    *,
    seeds: int | Iterable[int] = 3,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    time: str | float | timedelta | None = None,
    iterations: int | None = None,
    samples: float | None = None,
    set: Mapping[str, Any] | None = None,
    config: StrPath | None = None,
    threads: int = 1,
    workers: int | None = None,
    ray: bool | str = False,
    progress: bool = True,
) -> Sweep:
    """Train every combination of the values in `grid`, at each random seed, and write a report.

    Every run's settings are checked before any starts. A run that fails gives a warning, and the
    others go on. Calling it again trains only what is left, even with more values or seeds.

    Args:
        path: The folder that gets a run folder for each, and `report.html`.
        grid: The values of each setting, as in `{"replay.reuse": [1, 4]}`. A key may also be
            "config", or a budget such as "samples". Unless a config or `set` names a `preset`,
            all runs have that of the largest budget.
        seeds: How many random seeds, counting from 0, or the seeds themselves.
        rules: As for `train`, for all runs. So are the next six.
        threads: For each run.
        workers: The runs at once on this machine. By default they fill its cores.
        ray: True trains on Ray, as `oware.ray.connect` finds it, and an address on that cluster.
        progress: Whether to show progress, in a terminal or a notebook.
    """
    check_trainer()
    if threads < 1 or (workers is not None and workers < 1):
        raise SettingError("threads and workers must be at least 1")
    shared = {
        "rules": rules,
        "seeds_per_pit": seeds_per_pit,
        "time": duration(time),
        "iterations": iterations,
        "samples": samples,
        "threads": threads,
        "config": config,
    }
    given = {key: value for key, value in shared.items() if value is not None}
    folder = Path(path).absolute()
    jobs = plan(folder, grid, seeds, {**(set or {}), **given})
    left = [job for job in jobs if not job.is_done()]
    if ray and left:
        with needs("ray"):
            from oware.ray._runs import train_on_ray

        outcomes = train_on_ray(left, threads, None if ray is True else ray)
    else:
        outcomes = train_here(left, workers or max(_native.CORES // threads, 1))

    failures: dict[Path, str] = {}
    with Progress(progress) as display, closing(outcomes):
        display.note(f"Training {len(left)} of {len(jobs)} runs, in {folder}")
        for count, (job, failure) in enumerate(outcomes, 1):
            display.note(f"{count}/{len(left)} {job.folder.name}{' failed' if failure else ''}")
            if failure:
                failures[job.folder] = failure
    result = Sweep(folder, [job for job in jobs if job.folder not in failures], failures)
    if result.runs:
        report(result.runs, folder / "report.html")
    for failed, failure in failures.items():
        warnings.warn(f"{failed} failed: {failure}", RuntimeWarning, stacklevel=2)
    return result
