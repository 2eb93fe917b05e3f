"""Train on the 1-seed game, and plot each checkpoint's exact error over all of its positions."""

import matplotlib.pyplot as plt
import numpy as np

import oware

RULES = "awari-oracle"

labels = oware.label(oware.states(RULES, seeds_per_pit=1), RULES)
boards, masks = labels.observation, labels.action_mask
losses = labels.margin[:, None] - labels.move_margins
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
print(oware.best_response(run.network))

plt.plot(samples, errors, "o-", label="The policy, without search")
plt.axhline(at_random, color="grey", linestyle="--", label="Random moves")
plt.ylim(0, 1.1 * at_random)
plt.title("Distance from perfect play in the 1-seed game")
plt.xlabel("Thousands of samples")
plt.ylabel("Seeds lost by a move, over all positions")
plt.legend()
plt.savefig("distance_from_perfect.png", dpi=150)
