"""Random play on 4,096 boards: who wins, and how fast."""

import time

import numpy as np

import oware

BOARDS, STEPS = 4096, 2000


def main() -> None:
    env = oware.VecEnv(BOARDS, rules="oware", seed=0)
    results = []
    started = time.perf_counter()
    for _ in range(STEPS):
        step = env.step(env.sample_actions())
        results.append(step.final_margin[step.terminated])
    seconds = time.perf_counter() - started

    margins = np.concatenate(results)
    print(f"{len(margins):,} games, at {BOARDS * STEPS / seconds / 1e6:.0f}M steps a second")
    print(f"South won {np.mean(margins > 0):.1%} and North {np.mean(margins < 0):.1%}")


if __name__ == "__main__":
    main()
