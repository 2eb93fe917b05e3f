"""Speed from Python, beside OpenSpiel, Pgx and mctx. It needs those, gymnasium and jax.

Every workload is under abapa, on 4,096 boards unless it says otherwise. They take turns, and each
figure is the median of its rounds.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import jax
import jax.numpy as jnp
import mctx
import numpy as np
import pgx
import pyspiel
from pgx.experimental import act_randomly, auto_reset

import oware

Workload = Callable[[], tuple[int, float]]
"""Does a little work, and returns how much and the seconds that count."""

BOARDS, ROUNDS, LOOP_STEPS, SIMULATIONS = 4096, 5, 1000, 100


def timed(count: int, work: Callable[[], object]) -> Workload:
    def run() -> tuple[int, float]:
        started = time.perf_counter()
        work()
        return count, time.perf_counter() - started

    return run


def pyspiel_loop() -> Workload:
    game = pyspiel.load_game("oware")
    state = game.new_initial_state()

    def run() -> None:
        nonlocal state
        for _ in range(LOOP_STEPS):
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
            if state.is_terminal():
                state = game.new_initial_state()

    return timed(LOOP_STEPS, run)


def game_loop() -> Workload:
    game = oware.Game("abapa")

    def run() -> None:
        nonlocal game
        for _ in range(LOOP_STEPS):
            game.observation()
            game.play(random.choice(game.legal_actions()))
            if game.is_over:
                game = oware.Game("abapa")

    return timed(LOOP_STEPS, run)


def vec_env(boards: int) -> Workload:
    env = oware.VecEnv(boards, "abapa", seed=0)

    def run() -> None:
        for _ in range(100):
            step = env.step(env.sample_actions())
            _ = step.observation, step.action_mask

    return timed(100 * boards, run)


def random_play(batches: int) -> list[tuple[Any, Any]]:
    """Observations from all stages of random games, each with a legal action."""
    env = oware.VecEnv(BOARDS, "abapa", seed=0)
    played = []
    for _ in range(200 + batches):
        played.append((env.step(env.sample_actions()).observation, env.sample_actions()))
    return played[200:]


def pure_step() -> Workload:
    # So many different batches that the processor can't learn their branches.
    batches = random_play(50)

    def run() -> None:
        for observations, actions in batches:
            oware.step(observations, actions, "abapa")

    return timed(len(batches) * BOARDS, run)


def gymnasium_vector() -> Workload:
    """Only the learner's steps count, though each brings a reply. Choosing them is not timed."""
    env = gymnasium.make_vec("oware:OwareAbapa-v0", BOARDS, opponent="random")
    generator = np.random.default_rng(0)
    _, info = env.reset(seed=0)

    def run() -> tuple[int, float]:
        nonlocal info
        seconds = 0.0
        for _ in range(20):
            draws = 1 + generator.random((BOARDS, 6), np.float32)
            actions = (draws * info["action_mask"]).argmax(1)
            started = time.perf_counter()
            *_, info = env.step(actions)
            seconds += time.perf_counter() - started
        return 20 * BOARDS, seconds

    return run


def jitted_play(env: Any) -> Workload:
    step = jax.vmap(auto_reset(env.step, env.init))

    def ply(state: Any, key: jax.Array) -> tuple[Any, None]:
        choice, resets = jax.random.split(key)
        actions = act_randomly(choice, state.legal_action_mask)
        return step(state, actions, jax.random.split(resets, BOARDS)), None

    play = jax.jit(lambda state, keys: jax.lax.scan(ply, state, keys)[0])
    start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), BOARDS))
    keys = jax.random.split(jax.random.key(1), 100)
    return timed(len(keys) * BOARDS, lambda: play(start, keys).observation.block_until_ready())


def openings() -> Any:
    """Late positions would slow mctx down: all its trees wait for the deepest."""
    return oware.VecEnv(BOARDS, "abapa", seed=0, opening_plies=8).reset().observation


def our_search() -> Workload:
    """Only the simulations that ran count: a proven result ends a search early."""
    constant = np.full((BOARDS, 6), 1 / 6, np.float32), np.zeros(BOARDS, np.float32)

    def evaluator(_observations: Any, masks: Any) -> list[Any]:
        return [part[: len(masks)] for part in constant]

    player, roots = oware.Player.from_evaluator(evaluator, "abapa", SIMULATIONS), openings()
    simulations = int(player.search(roots).visits.sum())
    return timed(simulations, lambda: player.search(roots))


def mctx_search() -> Workload:
    # Our roots have no history either, and mctx is faster without room for one.
    env, zeros = oware.jax.make("abapa", history=0), jnp.zeros(BOARDS)

    def logits(state: Any) -> jax.Array:
        return jnp.where(state.legal_action_mask, 0.0, -1e9)

    def expand(_params: None, _key: jax.Array, action: jax.Array, state: Any) -> tuple[Any, Any]:
        after = jax.vmap(env.step)(state, action)
        reward = jnp.where(state.current_player == 0, after.rewards[:, 0], after.rewards[:, 1])
        discount = jnp.where(after.terminated, 0.0, -1.0)
        found = {"reward": reward, "discount": discount, "prior_logits": logits(after)}
        return mctx.RecurrentFnOutput(**found, value=zeros), after

    @jax.jit
    def search(state: Any) -> Any:
        root = mctx.RootFnOutput(prior_logits=logits(state), value=zeros, embedding=state)
        key, illegal = jax.random.key(0), ~state.legal_action_mask
        return mctx.gumbel_muzero_policy(None, key, root, expand, SIMULATIONS, illegal).action

    roots = env.init_from(openings())
    return timed(SIMULATIONS * BOARDS, lambda: search(roots).block_until_ready())


def rate(workload: Workload, seconds: float) -> float:
    started, count, counted = time.perf_counter(), 0, 0.0
    while count == 0 or time.perf_counter() - started < seconds:
        done, took = workload()
        count, counted = count + done, counted + took
    return count / counted


def compare(unit: str, workloads: dict[str, Workload], seconds: float) -> None:
    """Print each rate, and its ratio to the first."""
    for workload in workloads.values():
        rate(workload, seconds / 2)  # To compile, and until the games are at all stages.
    turns = range(ROUNDS if seconds else 1)
    rounds = [[rate(one, seconds / ROUNDS) for one in workloads.values()] for _ in turns]
    medians = [statistics.median(rates) for rates in zip(*rounds, strict=True)]
    for name, median in zip(workloads, medians, strict=True):
        ratio = f"{median / medians[0]:6.1f}x {next(iter(workloads))}"
        print(f"{name:30}  {median / 1e6:7.2f}M {unit:11}  {ratio}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="for each workload")
    options = parser.parse_args()

    loops = {"pyspiel loop": pyspiel_loop(), "Game loop": game_loop(), "oware.step": pure_step()}
    loops |= {f"VecEnv({boards})": vec_env(boards) for boards in (1, 64, BOARDS, 65536)}
    compare("steps", {**loops, "Gymnasium vector": gymnasium_vector()}, options.seconds)
    envs = {"Pgx Connect Four": pgx.make("connect_four"), "oware.jax": oware.jax.make("abapa")}
    envs["oware.jax, history=128"] = oware.jax.make("abapa", history=128)
    compare("steps", {name: jitted_play(env) for name, env in envs.items()}, options.seconds)
    compare("simulations", {"mctx": mctx_search(), "Player.search": our_search()}, options.seconds)


if __name__ == "__main__":
    main()
