"""Steps per second from Python, beside a pyspiel loop. It needs open_spiel and gymnasium.

Every workload plays random legal moves under abapa, and reads an observation and the legal
actions at each step. They take turns, and each figure is the median of its rounds.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np
import pyspiel

import oware

Workload = Callable[[], int]
"""Does a little work, and returns the steps taken."""

ROUNDS, LOOP_STEPS = 5, 1000


def pyspiel_loop() -> Workload:
    game = pyspiel.load_game("oware")
    state = game.new_initial_state()

    def run() -> int:
        nonlocal state
        for _ in range(LOOP_STEPS):
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
            if state.is_terminal():
                state = game.new_initial_state()
        return LOOP_STEPS

    return run


def game_loop() -> Workload:
    game = oware.Game("abapa")

    def run() -> int:
        nonlocal game
        for _ in range(LOOP_STEPS):
            game.observation()
            game.play(random.choice(game.legal_actions()))
            if game.is_over:
                game = oware.Game("abapa")
        return LOOP_STEPS

    return run


def vec_env(boards: int) -> Workload:
    env = oware.VecEnv(boards, "abapa", seed=0)

    def run() -> int:
        for _ in range(100):
            step = env.step(env.sample_actions())
            _ = step.observation, step.action_mask
        return 100 * boards

    return run


def gymnasium_vector(boards: int) -> Workload:
    """Only the learner's steps count, though each brings a reply. NumPy picks the actions."""
    env = gymnasium.make_vec("oware:OwareAbapa-v0", boards, opponent="random")
    generator = np.random.default_rng(0)
    _, info = env.reset(seed=0)

    def run() -> int:
        nonlocal info
        for _ in range(20):
            draws = 1 + generator.random((boards, 6), np.float32)
            *_, info = env.step((draws * info["action_mask"]).argmax(1))
        return 20 * boards

    return run


def rate(workload: Workload, seconds: float) -> float:
    started, steps = time.perf_counter(), 0
    while steps == 0 or time.perf_counter() - started < seconds:
        steps += workload()
    return steps / (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each workload")
    turn = parser.parse_args().seconds / ROUNDS
    workloads = {
        "pyspiel loop": pyspiel_loop(),
        "Game loop": game_loop(),
        **{f"VecEnv({boards})": vec_env(boards) for boards in (1, 64, 4096, 65536)},
        "Gymnasium vector (4096)": gymnasium_vector(4096),
    }
    for workload in workloads.values():
        for _ in range(4):  # Until the games are at all stages.
            workload()
    rounds = [[rate(workload, turn) for workload in workloads.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(rates) for rates in zip(*rounds, strict=True)]
    for name, median in zip(workloads, medians, strict=True):
        print(f"{name:24}  {median / 1e6:8.2f}M steps  {median / medians[0]:8.1f}x pyspiel")


if __name__ == "__main__":
    main()
