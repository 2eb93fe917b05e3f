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
losses = np.nanmax(margins, axis=1, keepdims=True) - margins
at_random = np.nanmean(losses, axis=1).mean()
print(f"The game has {len(boards):,} positions. A random move loses {at_random:.3f} seeds.")

# Long random openings take self-play to the positions that good play avoids.
settings = {"selfplay.opening_plies": 40, "evaluation.share": 0, "output.keep_checkpoints": 10}
run = oware.train(rules=RULES, seeds_per_pit=1, samples=900_000, set=settings)

samples, errors = [], []
for path in run.checkpoints:
    network = oware.Network.load(path)
    policy = oware.Player.from_evaluator(network, simulations=0)
    samples.append(network.training["samples"] / 1000)
    errors.append(losses[np.arange(len(boards)), policy(boards, masks)].mean())
    print(f"After {samples[-1]:.0f}k samples, the policy loses {errors[-1]:.3f} seeds.")
print(oware.evaluate(run, "perfect", games=100))

plt.plot(samples, errors, "o-", label="The policy, without search")
plt.axhline(at_random, color="grey", linestyle="--", label="Random moves")
plt.ylim(0, 1.1 * at_random)
plt.title("Distance from perfect play in the 1-seed game")
plt.xlabel("Thousands of samples")
plt.ylabel("Seeds lost by a move, over all positions")
plt.legend()
plt.savefig("distance_from_perfect.png", dpi=150)
