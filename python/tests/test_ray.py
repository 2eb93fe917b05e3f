"""Training on a real Ray, with two nodes on this machine's loopback address."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from ray.cluster_utils import Cluster

import oware
from oware.ray._connect import private_environment
from oware.ray._tasks import shares

SMALL = [
    "--set=network.hidden=64,16",
    "--set=selfplay.games=8",
    "--set=learner.batch_size=512",
    "--set=evaluation.share=0",
    "--set=evaluation.final_games=0",
]
NODE = {"num_cpus": 1, "object_store_memory": 100 << 20}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with private_environment(tmp_path_factory.mktemp("home")):
        head = {**NODE, "include_dashboard": False}
        # So that a dead node is noticed in seconds.
        head["_system_config"] = {"health_check_period_ms": 500, "health_check_initial_delay_ms": 0}
        cluster = Cluster(initialize_head=True, head_node_args=head)
        try:
            assert cluster.address.startswith("127.0.0.1:")
            yield cluster
        finally:
            cluster.shutdown()


@pytest.fixture
def driver(binary, tmp_path):
    @contextmanager
    def start(run, *arguments):
        command = [sys.executable, "-m", "oware.ray", f"--binary={binary}", "--resume", *SMALL]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([*command, "--out", tmp_path / run, *arguments], **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def finish(process):
    output, _ = process.communicate(timeout=180)
    return process.returncode, output


def wait_for(find):
    deadline = time.monotonic() + 120
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def children(parent, title):
    """The ids of the children of one of our processes."""
    table = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,args="], text=True)
    rows = (line.split(None, 2) for line in table.splitlines())
    return [int(pid) for pid, ppid, command in rows if int(ppid) == parent and title in command]


def busy_workers(node):
    return children(node.all_processes["raylet"][0].process.pid, "ray::play_games")


def metrics(run):
    path = run / "metrics.jsonl"
    lines = path.read_text().split("\n")[:-1] if path.exists() else []
    return [json.loads(line) for line in lines]


@pytest.mark.slow
def test_workers_may_join_and_die_without_changing_the_run(cluster, driver, tmp_path):
    arguments = [
        f"--address={cluster.address}",
        "--iterations=800",
        "--set=cluster.max_staleness=30",
    ]
    with driver("rough", *arguments) as process:
        wait_for(lambda: busy_workers(cluster.head_node))
        second = cluster.add_node(**NODE)
        killed = wait_for(lambda: busy_workers(second))[0]
        os.kill(killed, signal.SIGKILL)
        wait_for(lambda: set(busy_workers(second)) - {killed})
        cluster.remove_node(second, allow_graceful=False)
        assert process.poll() is None
        status, output = finish(process)
    assert status == 0, output

    cluster.add_node(**NODE)
    with driver("calm", *arguments) as process:
        assert finish(process)[0] == 0
    rough, calm = (oware.Network.load(tmp_path / run) for run in ("rough", "calm"))
    assert rough.sha256 == calm.sha256 and rough.training["cluster_games"] == 801 * 8
    assert max(line["cluster"]["staleness"] for line in metrics(tmp_path / "rough")) == 30
    assert oware.evaluate(f"net:path={tmp_path / 'rough'},sims=32", "minimax:depth=3").score > 0.7


def test_by_default_ray_is_local_and_its_run_is_an_ordinary_one(driver, cli, tmp_path):
    with driver("ray", "--iterations=6", "--set=cluster.max_staleness=0") as process:
        status, output = finish(process)
    assert status == 0 and "python -m oware.ray --binary" in output, output
    cli("train", "--out", tmp_path / "plain", "--iterations=6", *SMALL)
    for run in ("ray", "plain"):
        cli("train", "--out", tmp_path / run, "--resume", "--iterations=9")
    assert len({oware.Network.load(tmp_path / run).sha256 for run in ("ray", "plain")}) == 1
    assert (tmp_path / "ray/report.html").exists()


@pytest.mark.slow
def test_under_uv_run_the_workers_use_this_python(binary, tmp_path):
    # Ray looks for a parent process called `uv run`. This one is a shell, and there is no real uv.
    (tmp_path / "run").write_text('"$@"; exit $?')
    command = [sys.executable, "-m", "oware.ray", f"--binary={binary}", "--iterations=2", *SMALL]
    subprocess.run(
        ["uv", "run", *command], executable="/bin/sh", cwd=tmp_path, timeout=60, check=True
    )


@pytest.mark.slow
def test_one_program_can_train_twice_with_the_packages_own_learner(tmp_path):
    program = "import oware, sys\nfor run in 'ab': oware.ray.train(run, *sys.argv[1:])"
    # The `cluster` fixture's token would hide how one is chosen.
    variables = {name: value for name, value in os.environ.items() if "RAY_AUTH" not in name}
    variables |= {"HOME": str(tmp_path)}
    command = [sys.executable, "-c", program, "--iterations=2", *SMALL]
    subprocess.run(command, cwd=tmp_path, env=variables, check=True, timeout=180)
    assert oware.Network.load(tmp_path / "a").sha256 == oware.Network.load(tmp_path / "b").sha256


@pytest.mark.slow
def test_however_the_job_stops_it_says_so_and_resumes(cluster, driver, tmp_path):
    run = tmp_path / "run"
    endings = [
        ("learner", signal.SIGKILL, 137, "the learner was killed by signal 9"),
        ("driver", signal.SIGTERM, 143, "Interrupted and saved"),
        ("driver", signal.SIGKILL, -9, "its driver has gone"),
    ]
    for victim, how, expected_status, message in endings:
        logged = len(metrics(run))
        with driver("run", f"--address={cluster.address}", "--time=10m") as process:
            wait_for(lambda logged=logged: len(metrics(run)) > logged)
            pid = process.pid if victim == "driver" else children(process.pid, "--driver")[0]
            os.kill(pid, how)
            status, output = finish(process)
        assert status == expected_status and message in output, output
    iterations = [line["iteration"] for line in metrics(run)]
    assert iterations == sorted(set(iterations))


@pytest.mark.slow
def test_a_failing_learner_stops_the_job_with_its_error(cluster, driver, tmp_path):
    diverging = ["--set=learner.learning_rate=1e9", f"--address={cluster.address}"]
    for arguments, message in [(diverging, "diverged"), (["--rules=chess"], "unknown rule set")]:
        with driver("run", *arguments) as process:
            status, output = finish(process)
        assert status == 1 and message in output and "Traceback" not in output, output


def test_an_address_with_no_cluster_is_explained(driver):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with driver("run", f"--address=127.0.0.1:{unused.getsockname()[1]}") as process:
            status, output = finish(process)
    assert status == 1 and "Connection refused" in output and "ray start --head" in output, output


def test_a_missing_or_mismatched_program_is_explained(tmp_path):
    with pytest.raises(oware.ClusterError, match="--binary"):
        oware.ray.train(tmp_path, binary=tmp_path / "absent")
    greeting = "import os, struct; os.write(0, struct.pack('<QQQ', 0, 0, 3) + b'9.9')"
    (tmp_path / "newer").write_text(f"#!{sys.executable}\n{greeting}\n")
    (tmp_path / "newer").chmod(0o755)
    with pytest.raises(oware.ClusterError, match=r"version 9\.9"):
        oware.ray.train(tmp_path, binary=tmp_path / "newer")


@pytest.mark.parametrize("cpus", [0, 1, 2, 7, 1024])
@pytest.mark.parametrize("count", [1, 5, 144, 10_000])
def test_an_order_is_shared_out_whole(count, cpus):
    parts = shares(range(50, 50 + count), cpus)
    assert [game for part in parts for game in part] == list(range(50, 50 + count))
    assert all(0 < len(part) <= 256 for part in parts)


@pytest.mark.slow
def test_a_sweep_on_ray_gives_the_runs_that_it_would_here(cluster, tmp_path):
    quiet = {"evaluation.share": 0, "evaluation.final_games": 2, "selfplay.games": 4}
    options = {"grid": {"network.hidden": [[8], [16]]}, "seeds": 1, "set": quiet}
    for iterations in (1, 2):
        there = oware.sweep(
            tmp_path / "there", iterations=iterations, ray=cluster.address, **options
        )
        here = oware.sweep(tmp_path / "here", iterations=iterations, **options)
    assert [run.network.sha256 for run in there.runs] == [run.network.sha256 for run in here.runs]
    assert [row["elo"] for row in there.rows] == [row["elo"] for row in here.rows] != []
