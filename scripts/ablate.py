#!/usr/bin/env python3
"""Measure what each part of the recipe is worth, by training without it for the same time.

Each run then meets the full recipe's run of the same seed. Leave the machine otherwise idle.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

CHANGES = {
    "A version 1 network": ["network.version=1"],
    "A version 2 network": ["network.version=2"],
    "Values from the search alone": ["selfplay.lambda=0"],
    "Values from the game's result alone": ["selfplay.lambda=1"],
    "No margin": ["selfplay.margin_utility=0", "learner.margin_weight=0"],
    "200 simulations": ["selfplay.simulations=200", "selfplay.final_simulations=200"],
    "A constant 20 simulations": ["selfplay.simulations=20", "selfplay.final_simulations=20"],
    "A constant learning rate": [
        "learner.learning_rate=0.003",
        "learner.final_learning_rate=0.003",
    ],
    "New weights every 512 games": ["selfplay.games=512"],
    "Every sample kept": ["replay.window=1"],
    "No sparsity penalty": ["learner.sparsity=0"],
    "No weight decay": ["learner.weight_decay=0"],
}
SIMULATIONS, GAMES = 100, 600


def oware(binary: str, *arguments: str) -> str:
    return subprocess.run([binary, *arguments], check=True, capture_output=True, text=True).stdout


def train(binary: str, folder: Path, time: str, seed: int, changes: list[str]) -> str:
    """Returns the player that the run became."""
    common = ["rules=abapa", f"time={time}", f"seed={seed}", "evaluation.final_games=0"]
    common += ["evaluation.share=0"]
    oware(binary, "train", f"--out={folder}", *(f"--set={one}" for one in common + changes))
    return f'net:path="{folder}",sims={SIMULATIONS},reuse=true'


def play(binary: str, player: str, opponent: str) -> Any:
    report = oware(binary, "eval", player, f"--vs={opponent}", f"--games={GAMES}", "--json")
    return json.loads(report)["matches"][0]


def describe(match: Any) -> str:
    low, high = match["elo_interval"]
    return f"{match['elo']:+.0f} ± {(high - low) / 2:.0f}"


def rows(binary: str, time: str, seeds: int) -> Iterator[list[str]]:
    yield ["Change", "Mean Elo", "By seed"]
    with tempfile.TemporaryDirectory() as scratch:

        def runs(name: str, changes: list[str]) -> list[str]:
            folders = (Path(scratch, f"{name}-{seed}") for seed in range(seeds))
            return [train(binary, one, time, seed, changes) for seed, one in enumerate(folders)]

        full = runs("full", [])
        for index, (name, changes) in enumerate(CHANGES.items()):
            pairs = zip(runs(str(index), changes), full, strict=True)
            matches = [play(binary, *pair) for pair in pairs]
            mean = statistics.mean(match["elo"] for match in matches)
            yield [name, f"{mean:+.0f}", ", ".join(map(describe, matches))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oware", default="target/release/oware", help="the binary")
    parser.add_argument("--time", default="10s", help="for each run")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    for row in rows(options.oware, options.time, options.seeds):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
