"""What a sweep found."""

from __future__ import annotations

import math
import os
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from oware._run import Run
from oware._sweep.jobs import Job

Row = dict[str, Any]

_Z = statistics.NormalDist().inv_cdf(0.975)
_STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26)
"""The 97.5th percentiles of Student's t, from one degree of freedom."""


class Sweep:
    """What `sweep` found. Printing it gives a table, and it goes wherever a folder of runs does.

    Attributes:
        path: Its folder.
        runs: The runs that finished.
        rows: A dict for each: the swept keys, `seed`, `elo`, `elo_interval`, `samples`, `flops` and
            `seconds`. The rating is the one that it closed with, or None.
        means: The same for each combination, as means over its `seeds`. The 95% interval covers the
            luck of training, unless there is only one seed.
        failures: Why each other run failed, by its folder.
    """

    def __init__(self, path: Path, jobs: Sequence[Job], failures: dict[Path, str]) -> None:
        self.path, self.failures = path, failures
        cells: dict[str, list[Job]] = {}
        for job in jobs:
            cells.setdefault(repr(job.swept), []).append(job)
        self._keys = list(jobs[0].swept) if jobs else []
        self.runs: list[Run] = []
        self.rows: list[Row] = []
        self.means: list[Row] = []
        for cell in cells.values():
            runs = [Run(job.folder) for job in cell]
            rows = [{**cell[0].swept, **_figures(run)} for run in runs]
            self.runs += runs
            self.rows += rows
            self.means.append({**cell[0].swept, **_mean(rows)})

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __repr__(self) -> str:
        keys = [key for key in self._keys if key != "samples"]
        table = [[*keys, "Seeds", "Elo", "95% interval", "Samples", "FLOPs", "Seconds"]]
        table += [[*(str(mean[key]) for key in keys), *_cells(mean)] for mean in self.means]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in table]
        lines += [f"{folder.name} failed: {reason}" for folder, reason in self.failures.items()]
        return "\n".join(lines)


def _figures(run: Run) -> Row:
    last, rating = run.metrics[-1], run.rating
    return {
        "seed": run.config["seed"],
        "elo": rating.elo if rating else None,
        "elo_interval": rating.elo_interval if rating else None,
        **{key: last.get(key) for key in ("samples", "flops", "seconds")},
    }


def _mean(rows: Sequence[Row]) -> Row:
    mean: Row = {"seeds": len(rows), "elo_interval": rows[0]["elo_interval"]}
    for key in ("elo", "samples", "flops", "seconds"):
        values = [row[key] for row in rows]
        mean[key] = None if None in values else statistics.fmean(values)
    if len(rows) > 1 and mean["elo"] is not None:
        freedom = len(rows) - 1
        student = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else _Z + 2.6 / freedom
        between = student * statistics.stdev(row["elo"] for row in rows)
        # Seeds that agree by luck are no surer than their ratings.
        within = statistics.fmean(
            (high - low) / 2 for low, high in (row["elo_interval"] for row in rows)
        )
        reach = max(between, within) / math.sqrt(len(rows))
        mean["elo_interval"] = (mean["elo"] - reach, mean["elo"] + reach)
    return mean


def _cells(mean: Row) -> list[str]:
    rating = ["-", "-"]
    if mean["elo"] is not None:
        rating = [f"{mean['elo']:.0f}", "{:.0f} to {:.0f}".format(*mean["elo_interval"])]
    flops = "-" if mean["flops"] is None else f"{mean['flops']:.1e}"
    return [str(mean["seeds"]), *rating, f"{mean['samples']:,.0f}", flops, f"{mean['seconds']:.1f}"]
