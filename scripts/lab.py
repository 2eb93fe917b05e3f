"""What the tables of benchmarks.py are measured with."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from compare_training import QUIET

Rows = Iterator[list[str]]
"""A table's header, and then its rows."""


class Lab:
    """The binary, and a scratch folder for what it writes."""

    def __init__(self, binary: str, scratch: str, aalina: str | None) -> None:
        self.binary, self.scratch, self.aalina = os.path.abspath(binary), scratch, aalina

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([self.binary, *arguments], text=True, cwd=self.scratch)

    def json(self, *arguments: str) -> Any:
        return json.loads(self.run(*arguments, "--json"))

    def train(self, name: str, *arguments: str) -> Any:
        """Trains the run `name` unless that is done, and returns the last line of its log."""
        self.run("train", f"--out={name}", "--resume", *QUIET, *arguments)
        return self.log(name)

    def log(self, name: str) -> Any:
        return json.loads(Path(self.scratch, name, "metrics.jsonl").read_text().splitlines()[-1])

    def rate(self, player: str, *arguments: str) -> Any:
        return self.json("rate", player, *arguments)["ratings"][0]

    def score(self, player: str, opponent: str, *arguments: str) -> str:
        match = self.json("eval", player, f"--vs={opponent}", *arguments)["matches"][0]
        return share(match["score"], match["score_interval"])


def share(value: float, interval: list[float]) -> str:
    return f"{value:.1%} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"


def elo(rating: Any) -> str:
    return "{:.0f} ({:.0f} to {:.0f})".format(rating["elo"], *rating["elo_interval"])


def cost(lab: Lab, *command: str) -> tuple[float, float, float]:
    """Wall seconds, processor seconds, and peak megabytes."""
    started = time.perf_counter()
    child = subprocess.Popen(command, cwd=lab.scratch, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3
