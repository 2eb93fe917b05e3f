"""The learner's orders as Ray tasks. Ray places them, moves their data, and reruns lost ones."""

from __future__ import annotations

import itertools
import math
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

import ray

from oware.errors import ClusterError
from oware.ray._link import Frame, Link

MAX_GAMES_PER_TASK = 256
"""What a lost worker can cost."""
MIN_GAMES_PER_TASK = 4
"""Each task costs Ray and the loading of the weights a few milliseconds."""


@ray.remote(num_cpus=1, max_retries=20)
def play_games(order: bytes, start: int, end: int) -> bytes:
    # Imported here, so that a node without the package gives a plain ImportError.
    from oware._native import fill_order

    return fill_order(order, start, end)


@ray.remote(num_cpus=1)
def load_package() -> None:
    import oware  # noqa: F401


def cpu_count() -> int:
    return int(ray.cluster_resources().get("CPU", 0))


def local_cpu_count() -> int:
    """The CPUs that Ray has on this machine, where they compete with the learner."""
    own = ray.get_runtime_context().get_node_id()
    nodes = (node for node in ray.nodes() if node["NodeID"] == own)  # type: ignore[no-untyped-call]
    return sum(int(node["Resources"].get("CPU", 0)) for node in nodes)


def warm_up(is_wanted: Callable[[], bool]) -> None:
    """Start the workers, so that the run's clock doesn't count that."""
    if not cpu_count():
        print("Waiting for a node with CPUs to join the cluster.", file=sys.stderr)
    loading = [load_package.remote() for _ in range(max(cpu_count(), 1))]
    while loading and is_wanted():
        loaded, loading = ray.wait(loading, timeout=0.5)
        ray.get(loaded)


def explain(error: BaseException) -> ClusterError:
    cause = getattr(error, "cause", error)
    if isinstance(cause, ImportError):
        return ClusterError(f"a worker can't import oware ({cause}): install it on every node")
    if isinstance(cause, ClusterError):
        return cause
    return ClusterError(f"Ray failed: {error}")


def shares(games: range, cpus: int) -> list[range]:
    """`games` in nearly equal parts: enough for half the CPUs, since orders overlap."""
    fewest = math.ceil(len(games) / MAX_GAMES_PER_TASK)
    count = max(min(math.ceil(cpus / 2), len(games) // MIN_GAMES_PER_TASK), fewest)
    edges = (games.start + len(games) * part // count for part in range(count + 1))
    return list(itertools.starmap(range, itertools.pairwise(edges)))


class Dispatcher:
    """Sends each batch to the learner as it finishes. `on_failure` is called if one never will."""

    def __init__(self, link: Link, on_failure: Callable[[], None]) -> None:
        self.failure: ClusterError | None = None
        self._link, self._on_failure = link, on_failure
        self._running: set[ray.ObjectRef[bytes]] = set()
        self._is_open = True

    def submit(self, order: Frame) -> None:
        body: Any = ray.put(order.body)
        for games in shares(order.games, cpu_count()):
            task = play_games.remote(body, games.start, games.stop)
            self._running.add(task)
            task.future().add_done_callback(partial(self._finish, task, games))

    def close(self) -> None:
        self._is_open = False
        for task in self._running.copy():
            ray.cancel(task)

    def _finish(self, task: ray.ObjectRef[bytes], games: range, result: Future[bytes]) -> None:
        self._running.discard(task)
        if (error := result.exception()) is None:
            self._link.send(games, result.result())
        elif self._is_open and self.failure is None:
            self.failure = explain(error)
            self._on_failure()
