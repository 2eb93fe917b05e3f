"""The tables of benchmarks.py that are about the players' search, and about the levels."""

import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from lab import Lab, Rows, elo, share

LEVELS = Path(__file__).resolve().parents[1] / "crates/oware-engine/src/levels.rs"
HARD_POSITIONS = 100


def match(lab: Lab, player: str, opponent: str, games: int) -> list[str]:
    """The games, the score and the Elo of a match under abapa."""
    options = f"--vs={opponent}", "--rules=abapa", f"--games={games}"
    found = lab.json("eval", player, *options)["matches"][0]
    gap = "{:+.0f} ({:+.0f} to {:+.0f})".format(found["elo"], *found["elo_interval"])
    return [f"{games:,}", share(found["score"], found["score_interval"]), gap]


def threads(lab: Lab) -> Rows:
    yield ["Player", "Games", "Score", "Elo"]
    for player, games in [("net:", 200), ("minimax:eval=positional,", 100), ("mcts:", 100)]:
        found = match(lab, f"{player}time=10ms,threads=2", f"{player}time=17ms", games)
        yield [f"`{player[:-1]}`", *found]


def scaling(lab: Lab) -> Rows:
    def misses(player: str) -> dict[str, Any]:
        found = lab.json("accuracy", player, "--rules=bantumi", "--mistakes=3000")
        return {miss["position"]: miss for miss in found["mistakes"]}

    def is_missed(player: str, position: str) -> bool:
        found = lab.json("analyze", player, "--rules=bantumi", "--best", f"--position={position}")
        return found["best"] not in hard[position]["correct"]

    yield ["Simulations", "Hard positions missed", "Best moves in the first 600 positions"]
    hard, others = misses("net:sims=0"), misses("minimax:depth=12,eval=positional")
    shuffled = sorted(hard.keys() & others.keys(), key=lambda text: zlib.crc32(text.encode()))
    positions = shuffled[:HARD_POSITIONS]
    for power in range(3, 8):
        player = f"net:sims=1e{power},hash=64"
        with ThreadPoolExecutor(2) as pool:
            missed = sum(pool.map(partial(is_missed, player), positions))
        usual = ""
        if power <= 5:
            found = lab.json("accuracy", player, "--rules=bantumi", "--positions=600")
            usual = share(found["accuracy"], found["interval"])
        yield [f"{10**power:,}", f"{missed} of {len(positions)}", usual]


def variety(lab: Lab) -> Rows:
    yield ["Player", "Opponent", "Games", "Score", "Elo"]
    players = "net:sims=200,reuse=true,variety=true", "net:sims=200,reuse=true"
    yield [*(f"`{player}`" for player in players), *match(lab, *players, 3000)]


def levels(lab: Lab) -> Rows:
    yield ["Level", "Player", "Rating"]
    named = re.findall(r'\("(\w+)", "(.+)"\)', LEVELS.read_text())
    for number, (name, spec) in enumerate(named, 1):
        # The ladder's top is far below a second of search, and a game at that pace takes a minute.
        quick = ["--games=24"] if "time=" in spec else []
        yield [f"{number}, {name}", f"`{spec}`", elo(lab.rate(spec, "--rules=oware", *quick))]


def auale(lab: Lab) -> Rows:
    yield ["Aualé's setting", "What it sends", "Rating under `abapa`"]
    for name, depth, time in [("Easy", 2, 600), ("Medium", 6, 1200), ("Hard", 16, 2400)]:
        player = f"uci:cmd={lab.binary} uci --seed 0,depth={depth},time={time}ms"
        yield [name, f"`depth {depth} movetime {time}`", elo(lab.rate(player, "--rules=abapa"))]
