#!/usr/bin/env python3
"""Train with this checkout and with an earlier commit, and play their networks against each other.

The two train from scratch with their default settings, one after the other. This checkout then
plays both networks, at equal time a move, so that only the training differs. Leave the machine
otherwise idle.

    scripts/compare_training.py main --times 5s:10s 1m:2m --rules abapa bantumi
    scripts/compare_training.py main --times 20m:shipped --seeds 1
"""

import argparse
import io
import json
import math
import statistics
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
QUIET = ["--set=evaluation.share=0", "--set=evaluation.final_games=0"]
GAMES, MOVE_TIME = 400, "500us"


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def build(commit: str) -> Path:
    """The binary of `commit`. It is built outside the checkout, and kept for the next time."""
    commit = git("rev-parse", "--verify", f"{commit}^{{commit}}").decode().strip()
    folder = Path.home() / ".cache/oware/builds" / commit
    with tarfile.open(fileobj=io.BytesIO(git("archive", commit))) as archive:
        archive.extractall(folder, filter="data")
    command = ["cargo", "build", "--locked", "--release", "--target-dir=target", "-p", "oware-cli"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "target/release/oware"


def train(binary: Path, run: Path, rules: str, time: str, seed: int) -> Path:
    settings = [f"--rules={rules}", f"--time={time}", f"--seed={seed}", *QUIET]
    subprocess.run([binary, "train", f"--out={run}", *settings], check=True, capture_output=True)
    return run


def pooled(matches: Sequence[Any]) -> str:
    """The mean score. Its interval covers the games, and not the luck of training."""
    score = statistics.mean(match["score"] for match in matches)
    reaches = [(high - low) / 2 for low, high in (match["score_interval"] for match in matches)]
    return f"{score:.1%} ± {100 * math.hypot(*reaches) / len(matches):.1f}"


@dataclass(frozen=True)
class Comparison:
    ours: Path
    theirs: Path
    commit: str

    def match(self, rules: str, our_time: str, their_time: str, seed: int) -> Any:
        with tempfile.TemporaryDirectory() as scratch:
            ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
            train(self.ours, ours, rules, our_time, seed)
            if their_time == "shipped":
                theirs.write_bytes(git("show", f"{self.commit}:checkpoints/{rules}.safetensors"))
            else:
                train(self.theirs, theirs, rules, their_time, seed)
            player, opponent = (f'net:path="{run}",time={MOVE_TIME}' for run in (ours, theirs))
            options = [f"--rules={rules}", f"--games={GAMES}", f"--seed={seed}", "--json"]
            command = [str(self.ours), "eval", player, f"--vs={opponent}", *options]
            return json.loads(subprocess.check_output(command))["matches"][0]

    def rows(self, times: Sequence[str], rules: Sequence[str], seeds: int) -> Iterator[list[str]]:
        for pair in times:
            our_time, their_time = pair.split(":")
            for name in rules:
                matches = [self.match(name, our_time, their_time, seed) for seed in range(seeds)]
                by_seed = ", ".join(f"{match['score']:.1%}" for match in matches)
                yield [our_time, their_time, f"`{name}`", pooled(matches), by_seed]


HEADER = ["This run", "The earlier run", "Rule set", "Score", "By seed"]


def pair_of_times(text: str) -> str:
    if text.count(":") != 1:
        raise argparse.ArgumentTypeError("write ours and theirs, such as 3s:10s or 20m:shipped")
    return text


def main() -> None:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("commit", help="what to compare with")
    parser.add_argument("--times", nargs="+", type=pair_of_times, default=["3s:10s"])
    parser.add_argument("--rules", nargs="+", default=["abapa"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--oware", type=Path, default=ROOT / "target/release/oware")
    parser.add_argument("--built", type=Path, help="the commit's binary, if you have built it")
    options = parser.parse_args()
    theirs = options.built or build(options.commit)
    comparison = Comparison(options.oware.resolve(), theirs.resolve(), options.commit)
    print(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    for row in comparison.rows(options.times, options.rules, options.seeds):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
