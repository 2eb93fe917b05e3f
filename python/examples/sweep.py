"""Train several configs with several seeds on Ray, and rank them by a tournament.

    python python/examples/sweep.py configs/sprint.toml mine.toml --seeds 3 --time 30s

It needs the ray extra, and the oware program on every node. No disk need be shared: each run's
folder comes back through Ray, without its resume state.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ray

import oware

Files = dict[str, bytes]


def run(binary: str, *arguments: str | Path) -> str:
    done = subprocess.run([binary, *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(done.stderr.rpartition("error: ")[2].strip() or "oware was killed")
    return done.stdout


@ray.remote
def train(binary: str, config: bytes, flags: list[str]) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        file, folder = Path(scratch, "config.toml"), Path(scratch, "run")
        file.write_bytes(config)
        quiet = ["--set=evaluation.final_games=0", "--set=output.keep_checkpoints=0"]
        run(binary, "train", "--config", file, "--out", folder, *quiet, *flags)
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def train_all(options: argparse.Namespace, runs: dict[Path, tuple[Path, int]]) -> None:
    """Fill the folders of `runs`. One that fails is reported, and the others go on."""
    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    if all(node["Resources"].get("CPU", 0) < options.threads for node in nodes):
        print(f"Waiting for a node with {options.threads} CPUs.", file=sys.stderr)
    tasks = {}
    for folder, (config, seed) in runs.items():
        flags = [f"--seed={seed}", f"--time={options.time}", f"--threads={options.threads}"]
        task = train.options(num_cpus=options.threads)
        tasks[task.remote(options.binary, config.read_bytes(), flags)] = folder
    while tasks:
        [finished], _ = ray.wait(list(tasks))
        folder = tasks.pop(finished)
        try:
            files: Files = ray.get(finished)
        except ray.exceptions.RayError as error:
            print(f"{folder} failed: {getattr(error, 'cause', error)}", file=sys.stderr)
            continue
        folder.mkdir()
        for name, contents in files.items():
            (folder / name).write_bytes(contents)
        print(f"{folder} is trained", file=sys.stderr)


def rank(options: argparse.Namespace, runs: dict[Path, tuple[Path, int]]) -> None:
    checkpoints = [folder / "latest.safetensors" for folder in runs]
    players = [f'net:path="{path}",sims={options.simulations}' for path in checkpoints]
    report = run(options.binary, "tournament", *players, f"--games={options.games}", "--json")
    (options.out / "tournament.json").write_text(report)
    elo = {player["index"]: player["elo"] for player in json.loads(report)["players"]}
    ratings: dict[Path, list[float]] = {}
    for index, (config, _) in enumerate(runs.values()):
        ratings.setdefault(config, []).append(elo[index])

    print(f"{'Config':24} {'Mean Elo':>8}  By seed")
    for config, elos in sorted(ratings.items(), key=lambda item: -statistics.mean(item[1])):
        by_seed = " ".join(f"{one:+5.0f}" for one in elos)
        print(f"{config.name:24} {statistics.mean(elos):+8.0f}  {by_seed}")
    print(f"\nEach pairing played {options.games} games, and the first run is rated 0.")
    print(f"{options.out / 'tournament.json'} has the intervals.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("configs", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--time", default="30s", help="for each run")
    parser.add_argument("--threads", type=int, default=1, help="for each run")
    parser.add_argument("--games", type=int, default=100, help="for each pairing")
    parser.add_argument("--simulations", type=int, default=100, help="in the tournament")
    parser.add_argument("--out", type=Path, default=time.strftime("runs/sweep-%Y-%m-%d-%H%M%S"))
    parser.add_argument("--address", help="join this cluster [default: start a local Ray]")
    parser.add_argument("--binary", default="oware", help="the oware program, on every node")
    options = parser.parse_args()

    runs = {
        options.out / f"{config.stem}-{seed}": (config, seed)
        for config in options.configs
        for seed in range(options.seeds)
    }
    if len(runs) != len(options.configs) * options.seeds or len(runs) < 2:
        parser.error("give configs with different names, and at least two runs in all")
    if min(options.threads, options.games, options.simulations + 1) < 1:
        parser.error("--threads and --games must be at least 1, and --simulations at least 0")
    if taken := [folder for folder in runs if folder.exists()]:
        parser.error(f"{taken[0]} exists already: choose another --out")
    try:
        check = ["train", "--time", options.time, "--print-config", "--config"]
        settings = "".join(run(options.binary, *check, config) for config in options.configs)
        if len(set(re.findall("^rules = .*", settings, re.MULTILINE))) > 1:
            parser.error("the configs must share one rule set, to meet in a tournament")
        options.out.mkdir(parents=True, exist_ok=True)
        with oware.ray.connect(options.address):
            train_all(options, runs)
        trained = {folder: runs[folder] for folder in runs if folder.exists()}
        if len(trained) > 1:
            rank(options, trained)
        if len(trained) < len(runs):
            sys.exit(f"{len(runs) - len(trained)} of the {len(runs)} runs failed")
    except (OSError, RuntimeError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
