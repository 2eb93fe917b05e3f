"""A sweep's runs as Ray tasks. No disk is shared: a run's folder travels both ways."""

import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

import ray

from oware._sweep.jobs import Job, Outcomes, train
from oware.errors import ClusterError
from oware.ray._connect import connect

Files = dict[str, bytes]


def train_on_ray(jobs: Sequence[Job], threads: int, address: str | None) -> Outcomes:
    with connect(address):
        nodes = ray.nodes()  # type: ignore[no-untyped-call]
        if 0 < max(node["Resources"].get("CPU", 0) for node in nodes) < threads:
            raise ClusterError(f"no node of the cluster has {threads} CPUs: give fewer threads")
        task = ray.remote(_train).options(num_cpus=threads)
        running = {task.remote(_pack(job.folder), job.config): job for job in jobs}
        try:
            while running:
                [ended], _ = ray.wait(list(running))
                job = running.pop(ended)
                try:
                    files, failure = ray.get(ended)
                except ray.exceptions.RayError as error:
                    files, failure = {}, str(error)
                _unpack(files, job.folder)
                yield job, failure
        finally:
            for unfinished in running:
                ray.cancel(unfinished, force=True)


def _train(files: Files, config: str) -> tuple[Files, str | None]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        _unpack(files, folder)
        failure = train(folder, config, threading.Event())
        return _pack(folder), failure


def _pack(folder: Path) -> Files:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _unpack(files: Files, folder: Path) -> None:
    # The rating marks a run as done, so a kill must not leave it beside part of the rest.
    for name in sorted(files, key=lambda name: (name == "rating.json", name == "metrics.jsonl")):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        partial.write_bytes(files[name])
        partial.replace(path)
