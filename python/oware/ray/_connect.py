"""Starting a local Ray, or joining a cluster."""

import logging
import os
import secrets
import site
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import ray
from ray._private import ray_constants

from oware.errors import ClusterError

_OWN_TOKEN = secrets.token_hex(32)


@contextmanager
def connect(address: str | None = None) -> Iterator[None]:
    """Be connected to Ray: to the cluster at `address` or in RAY_ADDRESS, or else to a new one.

    A new one listens only on this machine, and reports nothing to anyone. Its workers have a
    temporary home folder. If Ray is connected already, and no address is given, that connection is
    used and stays open.
    """
    if ray.is_initialized():
        if address:
            raise ClusterError("Ray is connected already: leave out the address, or shut it down")
        yield
        return
    with tempfile.TemporaryDirectory(prefix="oware-ray-") as home:
        try:
            _start(address or os.environ.get("RAY_ADDRESS") or "local", Path(home))
            yield
        finally:
            ray.shutdown()


def _start(address: str, home: Path) -> None:
    try:
        if address == "local":
            # Under `uv run`, Ray would upload the working folder and start each worker through uv.
            same_python = mock.patch.object(ray_constants, "RAY_ENABLE_UV_RUN_RUNTIME_ENV", False)
            with private_environment(home), same_python:
                ray.init("local", include_dashboard=False, logging_level=logging.WARNING)
        else:
            _check_reachable(address)
            ray.init(address, logging_level=logging.WARNING)
    except (OSError, ValueError, RuntimeError, ImportError) as error:
        if address == "local":
            raise ClusterError(f"can't start Ray: {error}") from error
        raise ClusterError(
            f"can't join Ray at {address}: {error}\nGive the address that `ray start --head` "
            "printed, from a node of that cluster, or give none to start a local Ray"
        ) from error


def _check_reachable(address: str) -> None:
    """Ray would try a mistyped address for minutes, deaf to Ctrl-C."""
    place = urlsplit(address if "://" in address else f"//{address}")
    if place.hostname and place.port:
        socket.create_connection((place.hostname, place.port), timeout=10).close()


@contextmanager
def private_environment(home: Path) -> Iterator[None]:
    """Keep the Ray processes that are started in here off the network. `home` becomes theirs."""
    # Without this file, Ray's head queries cloud metadata servers even with statistics off.
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    variables = {
        **_token_variables(),
        "HOME": str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        # Despite its name, this binds Ray to the loopback address on every system.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }
    # This process read that variable when it imported Ray.
    loopback = mock.patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False)
    with mock.patch.dict(os.environ, variables), loopback:
        yield


def _token_variables() -> dict[str, str]:
    """The user's token, or else ours. Ray reads one only once in a process, so it must not vary."""
    if {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"} & os.environ.keys():
        return {}
    path = Path.home() / ".ray" / "auth_token"
    return {"RAY_AUTH_TOKEN_PATH": str(path)} if path.exists() else {"RAY_AUTH_TOKEN": _OWN_TOKEN}
