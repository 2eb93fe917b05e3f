#!/usr/bin/env python3
"""Record what a release writes and offers, for the compatibility tests of every later one.

Run it once for each release, with that release's binary and with its wheel installed.
"""

import argparse
import hashlib
import inspect
import json
import os
import pickle
import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Iterator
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
MODULES = ["oware", "oware.gymnasium", "oware.pettingzoo", "oware.sb3", "oware.ray"]
CASES: list[tuple[str, str, str, dict[str, Any]]] = [
    ("oware", "random", "NextStep", {}),
    ("abapa", "random", "SameStep", {"seat": "alternate", "opening_plies": 5}),
    ("awari-antilles", "greedy", "SameStep", {"seat": "north", "ply_limit": 41}),
    ("awari-oracle", "minimax:depth=4", "NextStep", {"reward": "margin", "one_hot": True}),
    ("bantumi", "random", "SameStep", {"seat": "alternate", "opening_plies": 30}),
    ("bantumi", "mcts:sims=8", "NextStep", {"seat": "north"}),
    ("abapa", "minimax:depth=6", "NextStep", {"position": "1-0-0-0-0-2-1-0-0-0-0-1-22-21-N"}),
]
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


def parameters(item: Any) -> list[list[str | None]] | None:
    """The name, kind and default of each parameter, if `item` has a signature."""
    try:
        found = inspect.signature(item).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [one.name, one.kind.name, None if one.default is one.empty else repr(one.default)]
        for one in found
    ]


def members(path: str, item: Any) -> Iterator[tuple[str, Any]]:
    yield path, item
    if inspect.isclass(item):
        for name in [*vars(item), *getattr(item, "__dataclass_fields__", [])]:
            if not name.startswith("_") or name in ("__call__", "__len__", "__getitem__"):
                yield f"{path}.{name}", getattr(item, name, None)


def python_names() -> dict[str, Any]:
    modules = {name: getattr(oware, name.partition(".")[2], oware) for name in MODULES}
    return {
        path: parameters(member)
        for prefix, module in modules.items()
        for name in module.__all__
        for path, member in members(f"{prefix}.{name}", getattr(module, name))
    }


LATER_KEYS = {"opponent"}
"""Keys of `info` that the first release lacks."""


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
    return {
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


def use(found: dict[str, Any]) -> dict[str, Any]:
    """What each of the `objects` holds, or does next."""
    boards, samples = found["boards"], found["samples"]
    return {
        "game": repr(found["game"]),
        "network": found["network"].sha256,
        "boards": digest([boards.step(boards.sample_actions()).observation for _ in range(200)]),
        "player": digest(found["player"].act_batch([found["game"]] * 20)),
        "single": digest([found["single"].step(5), found["single"].game.moves]),
        "vector": play_on(found["vector"], 100),
        "both_seats": digest(found["both_seats"].last()),
        "samples": [repr(samples), digest([samples.observation, samples.policy, samples.value])],
        "match": [str(found["match"]), found["match"]["rules"]],
        "analysis": digest([found["analysis"].visits, found["analysis"].moves[0].line]),
    }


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
    for name, line in RESULTS.items():
        Path(name).write_text(output(options.oware, line))
    write_json("commands.json", RESULTS)
    write_json("flags.json", flags(options.oware))

    write_json("python-names.json", python_names())
    write_json("gymnasium.json", {json.dumps(one): seeded_games(one) for one in ENVIRONMENTS})
    found = objects()
    Path("objects.pickle").write_bytes(pickle.dumps(found))
    Path("snapshot.json").write_text(found["boards"].__reduce__()[2][0])
    write_json("objects.json", use(found))


if __name__ == "__main__":
    main()
