"""Do larger agents get worse at Oware? Neumann and Gros's study (arXiv 2412.11979), scaled down.

Run it again to resume. An argument sets the samples of each run.
"""

import sys
from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

import oware

SAMPLES = float(sys.argv[1]) if sys.argv[1:] else 6e6
WIDTHS, SEEDS = [4, 8, 16, 32, 64, 128], 3
RECIPES = {"alphazero": "Textbook AlphaZero", "quick": "Our recipe"}
ENDGAME_SEEDS = 12


def rating(run: oware.Run) -> float:
    assert run.rating is not None
    return run.rating.elo


def held_out_loss(run: oware.Run) -> float:
    late = (line for line in run.metrics if line["progress"] > 0.9)
    return float(np.mean([line["held_out_loss"] for line in late]))


def endgame_share(run: oware.Run) -> float:
    return float(np.mean(run.replay().observation[:, :12].sum(1) <= ENDGAME_SEEDS))


def parameters(run: oware.Run) -> float:
    return run.network.parameters


def flops(run: oware.Run) -> float:
    return float(run.metrics[-1]["flops"])


def by_width(measure: Callable[[oware.Run], float], runs: list[oware.Run]) -> np.ndarray:
    return np.reshape([measure(run) for run in runs], (len(WIDTHS), SEEDS))


PANELS = [
    (parameters, rating, "Parameters", "Elo, where random play is 0"),
    (flops, rating, "Training FLOPs", "Elo, where random play is 0"),
    (parameters, held_out_loss, "Parameters", "Held-out loss, on its own games"),
    (
        parameters,
        endgame_share,
        "Parameters",
        f"Share of samples with ≤ {ENDGAME_SEEDS} seeds left",
    ),
]
figure, axes = plt.subplots(2, 2, figsize=(9, 6.5), layout="constrained")
for config, name in RECIPES.items():
    study = oware.sweep(
        f"runs/size-study-{SAMPLES:.0f}/{config}",
        {"network.hidden": [[width] * 3 for width in WIDTHS]},
        seeds=SEEDS,
        config=config,
        rules="abapa",
        samples=SAMPLES,
        set={"evaluation.share": 0, "output.keep_checkpoints": 0},
    )
    print(f"{name}\n{study}")
    for axis, (across, up, x_label, y_label) in zip(axes.flat, PANELS, strict=True):
        x, y = by_width(across, study.runs).mean(1), by_width(up, study.runs)
        axis.plot(x, y.mean(1), "o-", label=name)
        axis.fill_between(x, y.min(1), y.max(1), alpha=0.2)
        axis.set(xscale="log", xlabel=x_label, ylabel=y_label)

axes[0, 0].legend()
figure.suptitle(f"Widths {WIDTHS[0]} to {WIDTHS[-1]}: the mean and range of {SEEDS} random seeds")
figure.savefig("size_study.svg")
