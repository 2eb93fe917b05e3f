#!/usr/bin/env python3
"""Record what a release stores, for the tests that every later one opens it.

Run it once for each release, with that release's binary and with its wheel installed.
"""

import argparse
import hashlib
import json
import os
import pickle
import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import oware

# The iterations are slow enough to stop the run between two of them.
TRAIN = """train --out run --rules abapa --iterations 6 --seed 5 --threads 2
    --set network.hidden=4,4 --set network.blocks=1 --set learner.batch_size=64
    --set selfplay.games=2 --set selfplay.simulations=4000 --set selfplay.final_simulations=5000
    --set replay.window=0.7 --set output.keep_checkpoints=3 --set evaluation.share=0.5
    --set evaluation.games=2 --set evaluation.opponent=greedy --set evaluation.final_games=0"""
STOPPED_AFTER = "run/checkpoint-000004.safetensors"
FILES = [
    "train --out rated --init run --samples 600 --set evaluation.final_games=4 "
    "--set evaluation.games=2 --set evaluation.rating_games=2 --set output.keep_checkpoints=1",
    "solve --rules abapa --seeds 5 --threads 1 --out abapa.table",
    "eval greedy --vs random --games 4 --rules bantumi --save games.ogn",
]
RESULTS = {
    "eval.json": "eval run --vs greedy --games 4 --sprt --json",
    "eval.csv": "eval run --vs greedy --games 4 --csv",
    "tournament.json": "tournament greedy random minimax:depth=2 --games 4 --gauntlet --json",
    "tournament.csv": "tournament greedy random --games 4 --csv",
    "analyze.json": "analyze run --table abapa.table --position 1-0-0-0-0-2-1-0-0-0-0-1-22-21-S "
    "--json",
    "review.json": "analyze minimax:depth=2 --record games.ogn --game 1 --json",
    "accuracy.json": "accuracy random --table abapa.table --positions 5 --mistakes --json",
    "replay.json": "replay games.ogn --json",
    "bench.json": "bench --time 1ms --network run --json",
    "sprint.toml": "train --time 10s --print-config",
    "quick.toml": "train --print-config",
    "long.toml": "train --time 1h --print-config",
}
CASES: list[tuple[str, str, str, dict[str, Any]]] = [
    ("oware", "random", "NextStep", {}),
    ("abapa", "random", "SameStep", {"seat": "alternate", "opening_plies": 5}),
    ("awari-antilles", "greedy", "SameStep", {"seat": "north", "ply_limit": 41}),
    ("awari-oracle", "minimax:depth=4", "NextStep", {"reward": "margin", "one_hot": True}),
    ("bantumi", "random", "SameStep", {"seat": "alternate", "opening_plies": 30}),
    ("abapa", "minimax:depth=6", "NextStep", {"position": "1-0-0-0-0-2-1-0-0-0-0-1-22-21-N"}),
]
PLAYERS = ["greedy", "minimax:depth=3,table=abapa.table", "ladder:sims=9", "run"]
ENVIRONMENTS = [
    {"rules": rules, "opponent": opponent, "autoreset_mode": mode, **options}
    for rules, opponent, mode, options in CASES
]


def stop_a_run(binary: str) -> None:
    """Leaves an unfinished `run`, and the weights and the log that it would end with."""
    with subprocess.Popen([binary, *shlex.split(TRAIN)]) as trainer:
        while not Path(STOPPED_AFTER).exists():
            assert trainer.poll() is None
        trainer.send_signal(signal.SIGINT)
    shutil.copytree("run", "resumed")
    subprocess.run([binary, "train", "--out=resumed", "--resume"], check=True)
    shutil.move("resumed/latest.safetensors", "finished.safetensors")
    shutil.move("resumed/metrics.jsonl", "finished.jsonl")
    shutil.rmtree("resumed")
    os.remove("run/report.html")


def output(binary: str, line: str) -> str:
    return subprocess.check_output([binary, *shlex.split(line)], text=True)


def flags(binary: str) -> dict[str, list[str]]:
    commands = re.findall(r"^  (\w+) ", output(binary, "-h").split("Options:")[0], re.MULTILINE)
    return {
        command: re.findall(r"^ {2,6}(?:-\w, )?(--[\w-]+)", output(binary, f"{command} -h"), re.M)
        for command in commands
        if command != "help"
    }


LATER_KEYS = {"opponent"}
"""Keys of `info` that the oldest pinned games lack."""


def digest(value: Any) -> str:
    """A hash of nested arrays, with their types and shapes."""
    if isinstance(value, dict):
        value = sorted(item for item in value.items() if item[0].lstrip("_") not in LATER_KEYS)
    if isinstance(value, np.ndarray) and value.dtype != object:
        plain = repr((value.dtype.str, value.shape, value.tolist()))
    elif isinstance(value, tuple | list | np.ndarray):
        plain = "".join(map(digest, value))
    else:
        plain = repr(value)
    return hashlib.sha256(plain.encode()).hexdigest()[:16]


def play_on(env: Any, steps: int) -> str:
    """Steps a Gymnasium vector environment, illegally now and then, and hashes what it returns."""
    generator = np.random.RandomState(0)
    draws = generator.random_sample((steps, env.num_envs, 6))
    return digest([env.step((draw + 0.9 * env.action_masks()).argmax(1)) for draw in draws])


def seeded_games(options: dict[str, Any]) -> str:
    env = oware.gymnasium.OwareVectorEnv(40, **options)
    return digest([env.reset(seed=11), play_on(env, 300)])


def objects() -> dict[str, Any]:
    """One of everything that can be pickled, in the middle of its work."""
    game, network = oware.Game("abapa", moves="FfBe"), oware.Network.load("run")
    boards, player = oware.VecEnv(3, "abapa", 1, opening_plies=2), oware.Player("random", seed=4)
    single = gymnasium.make("oware:Bantumi-v0", opponent="greedy", seat="north").unwrapped
    vector = oware.gymnasium.OwareVectorEnv(3, seat="alternate", opening_plies=3)
    both_seats = oware.pettingzoo.raw_env("awari-oracle")
    for _ in range(60):
        boards.step(boards.sample_actions())
    player.act(game)
    for env in (single, vector, both_seats):
        env.reset(seed=2)
    play_on(vector, 45)
    both_seats.step(3)
    players = {
        **{spec: oware.Player(spec, seed=1) for spec in PLAYERS},
        "network": oware.Player.from_evaluator(network, simulations=9),
        "function": oware.Player.from_evaluator(partial(network.predict), None, 9),
    }
    league = {"ladder:sims=9": 1, players["run"]: 2, network: 1}
    leagues = oware.gymnasium.OwareVectorEnv(4, rules="abapa", opponent=league, opening_plies=2)
    leagues.reset(seed=3)
    play_on(leagues, 5)
    stable_baselines = oware.sb3.VecEnv(2, opponent="greedy")
    stable_baselines.seed(4)
    stable_baselines.reset()
    return {
        "players": players,
        "leagues": leagues,
        "sb3": stable_baselines,
        "step": boards.step(boards.sample_actions()),
        "rating": oware.rate("greedy", games=4),
        "game": game,
        "network": network,
        "boards": boards,
        "player": player,
        "single": single,
        "vector": vector,
        "both_seats": both_seats,
        "samples": oware.selfplay(network, 1, simulations=4, seed=0),
        "match": oware.evaluate("greedy", "random", 2),
        "analysis": oware.Player("minimax:depth=2").analyze(game),
    }


def self_play(player: oware.Player) -> str:
    game = oware.Game("abapa")
    for _ in range(12):
        game.play(player.act(game))
    return game.moves


def use(found: dict[str, Any]) -> dict[str, Any]:
    """What each of the `objects` holds, or does next."""
    uses: dict[str, Callable[[Any], Any]] = {
        "game": repr,
        "network": lambda network: network.sha256,
        "boards": lambda env: digest(
            [env.step(env.sample_actions()).observation for _ in range(200)]
        ),
        "player": lambda player: digest(player.act_batch([found["game"]] * 20)),
        "players": lambda players: {name: self_play(one) for name, one in players.items()},
        "single": lambda env: digest([env.step(5), env.game.moves]),
        "vector": lambda env: play_on(env, 100),
        "leagues": lambda env: play_on(env, 10),
        "sb3": lambda env: digest([env.step(env.action_masks().argmax(1))[:3] for _ in range(99)]),
        "both_seats": lambda env: digest(env.last()),
        "step": lambda step: digest([step.observation, step.reward]),
        "samples": lambda one: [repr(one), digest([one.observation, one.policy, one.value])],
        "match": lambda match: [str(match), match["rules"]],
        "rating": str,
        "analysis": lambda analysis: digest([analysis.visits, analysis.moves[0].line]),
    }
    return {name: uses[name](one) for name, one in found.items()}


def write_json(name: str, value: dict[str, Any]) -> None:
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in value.items())
    Path(name).write_text(f"{{\n{lines}\n}}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("oware", type=os.path.abspath, help="the release's binary")
    parser.add_argument("folder", type=Path, help="a new folder in tests/releases")
    options = parser.parse_args()
    options.folder.mkdir(parents=True)
    os.chdir(options.folder)

    stop_a_run(options.oware)
    for line in FILES:
        output(options.oware, line)
    shutil.rmtree("rated/state")
    os.remove("rated/report.html")
    for name, line in RESULTS.items():
        Path(name).write_text(output(options.oware, line))
    write_json("commands.json", RESULTS)
    write_json("flags.json", flags(options.oware))

    write_json("gymnasium.json", {json.dumps(one): seeded_games(one) for one in ENVIRONMENTS})
    found = objects()
    Path("objects.pickle").write_bytes(pickle.dumps(found))
    Path("snapshot.json").write_text(found["boards"].__reduce__()[2][0])
    write_json("objects.json", use(found))


if __name__ == "__main__":
    main()
