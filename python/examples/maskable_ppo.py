"""MaskablePPO learns to beat `greedy` from both seats. It needs the `sb3` extra."""

import argparse

import numpy as np
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO

import oware


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    env = oware.sb3.VecEnv(256, opponent="greedy", seat="alternate", one_hot=True, opening_plies=4)
    model = MaskablePPO(
        "MlpPolicy",
        env,
        n_steps=32,
        batch_size=1024,
        n_epochs=3,
        learning_rate=2e-3,
        gae_lambda=0.9,
        seed=arguments.seed,
        device="cpu",
    )

    def policy(observations: NDArray[np.uint8], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        return model.predict(observations, action_masks=masks, deterministic=True)[0]

    print("Before:", oware.evaluate(policy, "greedy", games=1000, rules="oware", one_hot=True))
    model.learn(arguments.steps)
    result = oware.evaluate(policy, "greedy", games=1000, rules="oware", one_hot=True)
    print("After: ", result)
    print("As South {:.1%}, as North {:.1%}".format(*result["score_by_seat"]))


if __name__ == "__main__":
    main()
