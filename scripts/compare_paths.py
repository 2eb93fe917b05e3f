#!/usr/bin/env python3
"""Measure self-play and the learner on each path, by network size.

Self-play is timed in a run that hardly learns, and the learner in one that hardly plays. Leave the
machine otherwise idle.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

NETWORKS = ["512-32", "512-256+4", "1024-512+6"]
COMMON = ["evaluation.share=0", "evaluation.final_games=0", "output.keep_checkpoints=0"]
SHORT_GAMES = ["selfplay.simulations=8", "selfplay.final_simulations=8", "selfplay.ply_limit=16"]


def train(binary: str, settings: list[str]) -> list[Any]:
    """Returns the log of two iterations. The first pays for compiling a GPU's kernels."""
    with tempfile.TemporaryDirectory() as folder:
        flags = (f"--set={one}" for one in (*COMMON, "iterations=2", *settings))
        subprocess.run(
            [binary, "train", "--out", folder, *flags], check=True, stdout=subprocess.DEVNULL
        )
        return [json.loads(line) for line in Path(folder, "metrics.jsonl").read_text().splitlines()]


def self_play(binary: str, settings: list[str], games: int) -> float:
    idle = ["replay.reuse=0.01", "learner.batch_size=64"]
    sizes = [f"selfplay.games={games}", f"selfplay.concurrent_games={games}"]
    last = train(binary, [*settings, *SHORT_GAMES, *idle, *sizes])[-1]
    return float(last["simulations_per_second"])


def learner(binary: str, settings: list[str], batch: int, reuse: int) -> float:
    busy = ["selfplay.games=4", f"replay.reuse={reuse}", f"learner.batch_size={batch}"]
    first, last = train(binary, [*settings, *SHORT_GAMES, *busy])
    seconds = (last["samples"] - first["samples"]) / last["samples_per_second"]
    return float((last["learner_steps"] - first["learner_steps"]) * batch / seconds)


def rows(
    binary: str, networks: list[str], device: str | None, games: int, batch: int, reuse: int
) -> Iterator[list[str]]:
    devices = ["cpu", *filter(None, [device])]
    batched = (f"Batched on {one}, simulations/s" for one in devices)
    yield [
        "Network",
        "Fast, simulations/s",
        *batched,
        *(f"Learner on {one}, samples/s" for one in devices),
    ]
    for name in networks:
        hidden, _, blocks = name.replace("-", ",").partition("+")
        shape = [f"network.hidden={hidden}", f"network.blocks={blocks or 0}"]
        on_each = [[*shape, f"device={one}"] for one in devices]
        paths = [shape, *([*settings, "selfplay.evaluator=batched"] for settings in on_each)]
        rates = [self_play(binary, path, games) for path in paths]
        rates += [learner(binary, one, batch, reuse) for one in on_each]
        yield [name, *(f"{float(f'{rate:.2g}'):,.0f}" for rate in rates)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=NETWORKS, help="widths, and + any blocks")
    parser.add_argument("--oware", default="target/release/oware", help="the binary")
    parser.add_argument("--device", help="a GPU to measure beside the CPU: wgpu or cuda")
    parser.add_argument("--games", type=int, default=4096, help="played together")
    parser.add_argument("--batch", type=int, default=1024, help="the learner's")
    parser.add_argument("--reuse", type=int, default=1000, help="less shortens the learner's runs")
    options = parser.parse_args()
    sizes = options.games, options.batch, options.reuse
    for row in rows(options.oware, options.networks, options.device, *sizes):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
