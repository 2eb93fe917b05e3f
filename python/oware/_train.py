"""The trainer."""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Any

import numpy as np

from oware import _native
from oware._extras import check_trainer
from oware._network import Network
from oware._progress import Progress
from oware._run import Run
from oware._types import StrPath, duration

Metrics = dict[str, Any]
Callback = Callable[[Metrics], object] | Callable[[Metrics, Network], object]


def train(
    path: StrPath | None = None,
    *,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    time: str | float | timedelta | None = None,
    iterations: int | None = None,
    samples: float | None = None,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    config: StrPath | None = None,
    init: Network | StrPath | None = None,
    device: str | None = None,
    threads: int | None = None,
    resume: bool = False,
    callback: Callback | None = None,
    progress: bool = True,
) -> Run:
    """Train a network by self-play, as `oware train` does, and return its run.

    On Ctrl-C, or if `callback` raises, the run is saved before the exception reaches you.

    Args:
        path: The run folder. The default is a new one under `runs`.
        rules: The rule set; by default "oware".
        seeds_per_pit: 1 to 4; by default 4. Fewer make a smaller game, which gets no rating.
        time: The run's total time, such as "90s", or in seconds. The default is two minutes.
        iterations: A total in place of a time. On the CPU a seed then gives the same weights.
        samples: Likewise.
        seed: Seeds everything random; by default 0.
        set: Other settings, such as `{"learner.batch_size": 256}`.
        config: A TOML file of settings, or the name of a shipped one such as "alphazero". The
            other arguments override it.
        init: A `Network`, a checkpoint or a run to take the first weights from.
        device: "cpu", or "wgpu" or "cuda" in a build with that feature.
        threads: By default one for each core.
        resume: Carry on with the run in `path`, or start one if there is none.
        callback: Gets each iteration's metrics, as in `Run.metrics`, on this thread and on the
            run's clock. With a second parameter it also gets the `Network` as it is then. If it
            returns False, the run is saved and returned.
        progress: Whether to show progress, in a terminal or a notebook.
    """
    check_trainer()
    flags = {
        "rules": rules,
        "seeds_per_pit": seeds_per_pit,
        "time": duration(time),
        "iterations": iterations,
        "samples": samples,
        "seed": seed,
        "init": init and os.fspath(_as_file(init, path)),
        "device": device,
        "threads": threads,
    }
    request = {
        "path": path,
        "resume": resume,
        "preset": None,
        "config": config,
        "set": list(assignments(set or {})),
        "flags": [(key, str(value)) for key, value in flags.items() if value is not None],
    }
    with Progress(progress) as display:
        listener = Listener(display, callback)
        try:
            run = Run(_native.train(request, listener))
        except KeyboardInterrupt:
            if listener.folder:
                again = f"oware.train({os.fspath(listener.folder)!r}, resume=True)"
                display.note(f"Interrupted and saved. To carry on: {again}")
            raise
        display.note(f"Rating: {listener.rating}." if listener.rating else f"Saved in {run.path}")
        if listener.remark:
            display.note(listener.remark)
    return run


def _as_file(init: Network | StrPath, run: StrPath | None) -> StrPath:
    """A `Network` is saved with the run, whose config then says how to run it again."""
    if not isinstance(init, Network):
        return init
    file = Path("runs" if run is None else run, f"init-{init.sha256[:16]}.safetensors").absolute()
    file.parent.mkdir(parents=True, exist_ok=True)
    init.save(file)
    return file


class Listener:
    """What the native trainer tells of its progress."""

    def __init__(self, display: Progress, callback: Callback | None) -> None:
        self._display = display
        self._callback: Callable[..., object] | None = callback
        self.wants_network = callback is not None and _takes_network(callback)
        self.network: _native.Network | None = None
        self.folder: Path | None = None
        self.rating = ""
        self.remark: str | None = None

    def started(self, folder: Path, announcement: str) -> None:
        self.folder = folder
        self._display.note(announcement)

    def iteration(self, line: str, status: str) -> bool:
        """Return whether to go on."""
        metrics = json.loads(line)
        self._display.update(metrics["progress"], status)
        network = [Network(self.network)] if self.network else []
        answer = self._callback(metrics, *network) if self._callback else None
        return answer is not False and answer is not np.False_

    def rated(self, fraction: float, rating: str) -> None:
        self.rating = rating
        self._display.update(fraction, f"Rating so far: {rating}")


def _takes_network(callback: Callback) -> bool:
    """A second parameter with a default, as in `lambda metrics, seed=seed`, is left alone."""
    try:
        _, second, *_ = inspect.signature(callback).parameters.values()
    except ValueError:
        return False
    is_positional = second.kind in (second.POSITIONAL_ONLY, second.POSITIONAL_OR_KEYWORD)
    return is_positional and (second.default is second.empty or second.name == "network")


def assignments(settings: Mapping[str, Any], section: str = "") -> Iterator[str]:
    """Each setting as `key=value`. For values like these, JSON is also TOML."""

    def plain(value: Any) -> Any:
        return os.fspath(value) if isinstance(value, os.PathLike) else np.asarray(value).tolist()

    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from assignments(value, f"{section}{key}.")
        else:
            yield f"{section}{key}={json.dumps(plain(value), ensure_ascii=False, default=str)}"
