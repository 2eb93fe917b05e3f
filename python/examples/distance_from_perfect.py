"""Train on the 1-seed game, and plot each checkpoint's exact error over all of its positions."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import oware

RULES = "awari-oracle"


def every_position() -> NDArray[np.uint8]:
    """The observations of all unfinished positions that play can reach."""
    fresh = oware.Game(RULES, seeds_per_pit=1).observation()[None]
    found, seen = [], set[bytes]()
    while len(fresh):
        found.append(fresh)
        after = oware.successors(fresh, rules=RULES)
        rows = set(after.observation[after.legal & ~after.terminated].view("V14").ravel().tolist())
        rows -= seen
        seen |= rows
        fresh = np.frombuffer(b"".join(rows), np.uint8).reshape(-1, 14)
    return np.unique(np.concatenate(found).view("V14")).view(np.uint8).reshape(-1, 14)


table = oware.solve("1-seed.table", rules=RULES, seeds=12)
boards = every_position()
masks = oware.action_masks(boards, rules=RULES)
margins = table.probe(boards).move_lower
best = np.nanmax(margins, axis=1)
print(f"The game has {len(boards):,} positions.")

settings = {"evaluation.share": 0, "output.keep_checkpoints": 8}
run = oware.train(rules=RULES, seeds_per_pit=1, samples=900_000, set=settings)

samples, errors = [], []
for path in run.checkpoints:
    network = oware.Network.load(path)
    policy = oware.Player.from_evaluator(network, simulations=0)
    chosen = margins[np.arange(len(boards)), policy(boards, masks)]
    samples.append(network.training["samples"] / 1000)
    errors.append(100 * np.mean(np.sign(chosen) < np.sign(best)))
    print(f"After {samples[-1]:.0f}k samples, {errors[-1]:.2f}% of its moves give up the result.")
print(oware.evaluate(run, "perfect", games=100))

plt.plot(samples, errors, "o-")
plt.ylim(bottom=0)
plt.title("Distance from perfect play in the 1-seed game")
plt.xlabel("Thousands of samples")
plt.ylabel("Positions in which the policy gives up the result, %")
plt.savefig("distance_from_perfect.png", dpi=150)
