"""Training a sweep's runs, each in a process of its own, so that no crash takes another with it."""

from __future__ import annotations

import subprocess
import sys
import tempfile
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oware._run import Run
from oware.errors import OwareError

Outcomes = Generator[tuple["Job", str | None], None, None]
"""Each job as it ends, with why it failed if it did."""

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Job:
    folder: Path
    swept: dict[str, Any]
    config: str
    """Every setting, as TOML."""

    def is_done(self) -> bool:
        """Whether its folder has these very settings, its budget spent and any rating made."""
        try:
            run = Run(self.folder)
            is_same = (self.folder / "config.toml").read_text(encoding="utf-8") == self.config
        except (OwareError, OSError, UnicodeError):
            return False
        is_rated = run.config["evaluation.final_games"] > 0 and run.config["seeds_per_pit"] == 4
        return is_same and run.progress >= 1 and (run.rating is not None or not is_rated)


def train(folder: Path, config: str, stop: threading.Event) -> str | None:
    """Start or resume a run. It is saved and left once `stop` is set. Return why it failed."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "config.toml")
        file.write_text(config, encoding="utf-8")
        command = [sys.executable, "-m", "oware", "train", "--resume"]
        with subprocess.Popen(
            [*command, f"--out={folder}", f"--config={file}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            while not stop.is_set():
                try:
                    _, said = process.communicate(timeout=_POLL_SECONDS)
                except subprocess.TimeoutExpired:
                    continue
                if process.returncode == 0:
                    return None
                reason = said.partition("error: ")[2].partition("\n")[0]
                return reason or f"it ended with status {process.returncode}"
            process.terminate()
            process.communicate()
            return "it was stopped"


def train_here(jobs: Sequence[Job], workers: int) -> Outcomes:
    stop, pool = threading.Event(), ThreadPoolExecutor(workers)
    try:
        running = {pool.submit(train, job.folder, job.config, stop): job for job in jobs}
        for ended in as_completed(running):
            yield running[ended], ended.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        stop.set()
        pool.shutdown()
