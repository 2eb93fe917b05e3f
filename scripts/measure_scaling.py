#!/usr/bin/env python3
"""Measure how a default run speeds up with threads. Leave the machine otherwise idle.

Every run has the same samples, and so does the same work and ends with the same weights.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from compare_training import QUIET, ROOT

HEADER = ["Threads", "Seconds", "Speed-up", "Work / critical path", "The learner's share"]


def rows(binary: Path, samples: str, counts: Sequence[int]) -> Iterator[list[str]]:
    logs, policies = [], set()
    for threads in counts:
        with tempfile.TemporaryDirectory() as run:
            settings = [f"--config={ROOT}/configs/quick.toml", "--rules=abapa", *QUIET]
            settings += [f"--samples={samples}", f"--threads={threads}", f"--out={run}"]
            subprocess.run([binary, "train", *settings], check=True, capture_output=True)
            last = json.loads(Path(run, "metrics.jsonl").read_text().splitlines()[-1])
        logs.append(last)
        policies.add(tuple(last["opening_policy"]))
        assert len(policies) == 1, "the runs differ"
        yield [
            str(threads),
            f"{last['seconds']:.1f}",
            f"{logs[0]['seconds'] / last['seconds']:.2f}x",
            f"{last['work_seconds'] / last['critical_path_seconds']:.1f}",
            f"{last['learner_seconds'] / last['work_seconds']:.0%}",
        ]


def main() -> None:
    counts = [2**power for power in range((os.cpu_count() or 1).bit_length())]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oware", type=Path, default=ROOT / "target/release/oware")
    parser.add_argument("--samples", default="6e6", help="for each run")
    parser.add_argument(
        "--threads", type=int, nargs="+", default=counts, help="the first is the baseline"
    )
    options = parser.parse_args()
    print(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    for row in rows(options.oware.resolve(), options.samples, options.threads):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
