"""Running `oware train` as the learner, and serving its orders."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Sequence

import ray

from oware._native import HAS_TRAINER, __version__
from oware.errors import ClusterError, LearnerError
from oware.ray._connect import connect
from oware.ray._link import Link
from oware.ray._tasks import Dispatcher, explain, local_cpu_count, warm_up

StrPath = str | os.PathLike[str]


def train(
    out: StrPath, *arguments: StrPath, address: str | None = None, binary: StrPath | None = None
) -> None:
    """Run `oware train --out OUT ARGUMENTS...` on this machine, with its games played on Ray.

    `address` is as for `connect`. `binary` is the `oware` program, by default this package's own.
    The learner prints as usual. If it fails, `LearnerError` is raised, and if Ray does,
    `ClusterError`. After either, or after Ctrl-C, the run can be resumed.
    """
    drive([f"--out={os.fspath(out)}", *arguments], address, binary)


def drive(arguments: Sequence[StrPath], address: str | None, binary: StrPath | None) -> None:
    # For the learner's advice on how to carry on.
    driver = ["python", "-m", "oware.ray"]
    driver += ["--address", address] if address else []
    driver += ["--binary", os.fspath(binary)] if binary else []
    command = [*find_program(binary), "train", "--driver", shlex.join(driver), *arguments]
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            learner = subprocess.Popen(command, stdin=theirs.fileno())
        try:
            serve(Link(ours), address, learner)
            learner.wait()
        except (ray.exceptions.RayError, ConnectionError) as error:
            raise explain(error) from error
        finally:
            # It saves the run, and then ends.
            learner.send_signal(signal.SIGINT)
            learner.wait()
    if learner.returncode:
        raise LearnerError(learner.returncode)


def find_program(binary: StrPath | None) -> list[str]:
    if binary is None and HAS_TRAINER:
        return [sys.executable, "-m", "oware"]
    # In a build without the trainer, the command beside this Python is no help.
    folders = (one for one in os.get_exec_path() if one != sysconfig.get_path("scripts"))
    if found := shutil.which(binary or "oware", path=None if binary else os.pathsep.join(folders)):
        return [found]
    raise ClusterError(
        f"can't find the program {os.fspath(binary or 'oware')}, which is the learner: install "
        "this package with its trainer, or give the program's path as --binary"
    )


def serve(link: Link, address: str | None, learner: subprocess.Popen[bytes]) -> None:
    """Fill orders until the learner hangs up. One that refuses its settings never starts Ray."""
    if (greeting := link.receive()) is None:
        return
    if (version := greeting.body.decode()) != __version__:
        raise ClusterError(
            f"the oware program is version {version}, and the Python package {__version__}: "
            "install both from one checkout"
        )
    with connect(address):
        warm_up(lambda: learner.poll() is None)
        link.send(range(local_cpu_count()), b"")
        dispatcher = Dispatcher(link, lambda: learner.send_signal(signal.SIGINT))
        try:
            while order := link.receive():
                dispatcher.submit(order)
        finally:
            dispatcher.close()
    if dispatcher.failure:
        raise dispatcher.failure
