"""The tables of benchmarks.py that compare our recipe with textbook AlphaZero."""

import json
import math
from pathlib import Path
from typing import Any

from lab import Lab, Rows, elo

import oware

DEPARTURES = {
    "The policy learns from values": "selfplay.policy_target",
    "The λ-return": "selfplay.lambda",
    "The margin": "learner.margin_weight",
    "The inputs": "network.version",
    "Tree reuse": "selfplay.tree_reuse",
    "Trying every move": "selfplay.try_every_move",
    "Proofs": "selfplay.proofs",
    "Skipping forced moves": "selfplay.skip_forced",
}
BASELINE, OURS = "alphazero", "sprint"
SHORT, LONG = "15s", "2m"
CLOSING_RATING_ONLY = {"evaluation.share": 0, "evaluation.final_games": 300}


def sweep(lab: Lab, name: str, grid: dict[str, list[Any]], **options: Any) -> oware.Sweep:
    folder = Path(lab.scratch, name)
    found = oware.sweep(folder, grid, seeds=3, rules="abapa", set=CLOSING_RATING_ONLY, **options)
    assert not found.failures, found
    return found


def gap(first: dict[str, Any], second: dict[str, Any]) -> str:
    """The difference of two mean ratings, with its interval."""
    reach = math.hypot(*(one["elo_interval"][1] - one["elo"] for one in (first, second)))
    return f"{first['elo'] - second['elo']:+.0f} ± {reach:.0f}"


def departures(lab: Lab) -> Rows:
    def with_setting(config: str, key: str, donor: oware.Run) -> str:
        file = Path(lab.scratch, f"{config}-{key}.toml")
        change = f"--set={key}={json.dumps(donor.config[key])}"
        file.write_text(lab.run("train", f"--config={config}", change, "--print-config"))
        return str(file)

    both = sweep(lab, "both", {"config": [BASELINE, OURS]}, time=SHORT)
    keys = DEPARTURES.values()
    files = [with_setting(BASELINE, key, both.runs[-1]) for key in keys]
    files += [with_setting(OURS, key, both.runs[0]) for key in keys]
    changed = sweep(lab, "changed", {"config": files}, time=SHORT).means
    (baseline, ours), added, removed = both.means, changed[: len(keys)], changed[len(keys) :]

    yield ["Departure", "Added to the baseline", "Taken from our recipe"]
    yield ["None: the rating itself", elo(baseline), elo(ours)]
    for name, one, other in zip(DEPARTURES, added, removed, strict=True):
        yield [name, gap(one, baseline), gap(other, ours)]


def sooner(lab: Lab) -> Rows:
    short = sweep(lab, "both", {"config": [BASELINE, OURS]}, time=SHORT).means[:1]
    # A longer run may repay a larger search, so the baseline gets the better of two.
    long = sweep(lab, "long", {"selfplay.simulations": [50, 150]}, config=BASELINE, time=LONG).means
    ours = sweep(lab, "ours", {"time": [f"{25 * 2**power}ms" for power in range(8)]}).means

    yield ["The baseline's time", "Its rating", "Our time", "Our rating", "Sooner by"]
    for time, tried in [(SHORT, short), (LONG, long)]:
        best = max(tried, key=lambda mean: mean["elo"])
        equal = next(mean for mean in ours if mean["elo"] >= best["elo"])
        ratio = best["seconds"] / equal["seconds"]
        yield [time, elo(best), f"{equal['seconds']:.2f} s", elo(equal), f"{ratio:.0f}x"]
