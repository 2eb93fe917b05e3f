"""Which learning rate is better? Train two at three seeds each, and rate every checkpoint."""

import sys

import matplotlib.pyplot as plt
import numpy as np

import oware

SAMPLES, SEEDS = int(sys.argv[1]) if sys.argv[1:] else 500_000, range(3)
QUIET = {"evaluation.share": 0, "evaluation.final_games": 0, "output.keep_checkpoints": 5}

for rate in (0.005, 0.0005):
    curves = []
    for seed in SEEDS:
        settings = {"learner.learning_rate": rate, **QUIET}
        folder = f"runs/rate-{rate}-seed-{seed}"
        run = oware.train(folder, samples=SAMPLES, seed=seed, set=settings, resume=True)
        ratings = oware.rate(run, checkpoints="all", precision=60)
        curves.append([((rating.samples or 0) / 1000, rating.elo) for rating in ratings])
    thousands, elo = np.array(curves).T
    plt.plot(thousands.mean(1), elo.mean(1), "o-", label=f"learning rate {rate}")
    plt.fill_between(thousands.mean(1), elo.min(1), elo.max(1), alpha=0.2)
    print(f"Learning rate {rate} ends at {elo[-1].round()} Elo")

plt.xlabel("Thousands of samples")
plt.ylabel(f"Elo on ladder {ratings.ladder}, where random is 0")
plt.legend(title=f"Mean and range of {len(SEEDS)} seeds")
plt.savefig("compare_settings.png", dpi=150)
