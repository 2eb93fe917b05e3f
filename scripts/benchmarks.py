#!/usr/bin/env python3
"""Measure the figures of docs/benchmarks.md and of the levels, and write each table in its place.

Run it from the checkout after `scripts/test`, in .venv, and leave the machine otherwise idle. All
the tables take about four hours on two cores.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import chain
from pathlib import Path

import ablate
import measure_engine
import measure_review
from compare_training import QUIET
from lab import Lab, Rows, cost, elo, share

ROOT = Path(__file__).resolve().parents[1]
RULES = ["oware", "abapa", "awari-antilles", "awari-oracle", "bantumi"]


def rate(count: float) -> str:
    return f"{count / 1e6:.3g}M" if count >= 999_500 else f"{count / 1e3:.3g}k"


def speed(lab: Lab) -> Rows:
    yield ["Workload", "Per second", "Against its baseline"]
    for one in lab.json("bench", "--time=2s")["benchmarks"]:
        ratio = f"{one['speedup']:.1f}x `{one['baseline']}`" if one["baseline"] else ""
        yield [f"`{one['name']}`", f"{rate(one['per_second'])} {one['unit']}", ratio]


def python(lab: Lab) -> Rows:
    yield ["Workload", "Per second", "Against its baseline"]
    command = [sys.executable, str(ROOT / "python/examples/benchmark.py"), "--seconds=3"]
    for line in subprocess.check_output(command, text=True).splitlines():
        yield [*re.split(r"\s{2,}", line.strip()), ""][:3]


def learning(lab: Lab) -> Rows:
    yield ["Rule set", "Training", "Mean rating", "By random seed"]
    runs = [
        ("abapa", "1s"),
        ("abapa", "10s"),
        ("abapa", "1m"),
        ("oware", "10s"),
        ("bantumi", "10s"),
    ]
    for rules, budget in runs:
        names = [f"./{rules}-{budget}-{seed}" for seed in range(3)]
        for seed, name in enumerate(names):
            lab.train(name, f"--rules={rules}", f"--time={budget}", f"--seed={seed}")
        found = [lab.rate(name, "--games=200")["elo"] for name in names]
        each = ", ".join(f"{one:.0f}" for one in found)
        yield [f"`{rules}`", budget, f"{statistics.mean(found):.0f}", each]


def aalina(lab: Lab) -> Rows:
    yield ["Player", "Aalina's limit", "Games", "Score"]
    for name, player, limit, games in [
        ("The shipped network, `net:reuse=true`", "net:reuse=true", "time=50ms", 100),
        ("The same without search, `net:sims=0`", "net:sims=0", "depth=8", 400),
        ("The same", "net:sims=0", "depth=12", 400),
    ]:
        opponent = f"uci:cmd={lab.aalina},{limit}"
        found = lab.score(player, opponent, "--rules=abapa", f"--games={games}")
        yield [name, f"`{limit}`", str(games), found]


def shipped(lab: Lab) -> Rows:
    pairs = [("net:reuse=true", "minimax:depth=12,eval=positional")]
    pairs += [("net:sims=0", "minimax:depth=8")]
    yield ["Rule set", *(f"`{player}` against `{opponent}`" for player, opponent in pairs)]
    for rules in RULES:
        yield [f"`{rules}`", *(lab.score(*pair, f"--rules={rules}") for pair in pairs)]


def ratings(lab: Lab) -> Rows:
    players = [
        "net:reuse=true",
        "net:sims=100,reuse=true",
        "net:sims=100",
        "net:sims=0",
        "minimax:depth=12,eval=positional",
    ]
    players += ["minimax:depth=8", "mcts", "minimax:depth=4", "greedy"]
    yield ["Player", "`abapa`", "Games", "Seconds", "`bantumi`"]
    for player in players:
        started = time.perf_counter()
        found, seconds = lab.rate(player, "--rules=abapa"), time.perf_counter() - started
        cells = [elo(found), str(found["games"]), f"{seconds:.1f}"]
        yield [f"`{player}`", *cells, elo(lab.rate(player, "--rules=bantumi"))]


def predictions(lab: Lab) -> Rows:
    yield ["Player", "Opponent", "Difference in rating", "Predicted score", "Score"]
    for name, samples, seed in [("short", "1e5", 0), ("medium", "4e5", 1), ("long", "1e6", 2)]:
        lab.train(name, "--rules=abapa", f"--samples={samples}", f"--seed={seed}")
    short, medium, long = (f"net:path={name},reuse=true" for name in ("short", "medium", "long"))
    pairs = [
        (medium, short),
        (long, medium),
        ("net:sims=30,reuse=true", long),
        ("net:sims=0", short),
    ]
    pairs += [(medium, "minimax:depth=10,eval=positional")]
    pairs += [("net:sims=200,reuse=true", "net:sims=100,reuse=true")]
    pairs += [("minimax:depth=8,eval=positional", "net:sims=0")]
    rated = {one: lab.rate(one, "--rules=abapa")["elo"] for one in set(chain(*pairs))}
    for player, opponent in pairs:
        gap = rated[player] - rated[opponent]
        found = lab.score(player, opponent, "--rules=abapa", "--games=400")
        predicted = 1 / (1 + 10 ** (-gap / 400))
        yield [f"`{player}`", f"`{opponent}`", f"{gap:+.0f}", f"{predicted:.1%}", found]


def exploits(lab: Lab) -> Rows:
    def margins(player: str, seconds: int) -> list[int]:
        found = lab.json("exploit", player, "--rules=abapa", f"--time={seconds}s")
        return [seat["margin"] for seat in found["seats"]]

    def lasts(player: str) -> str:
        budgets = [2**power for power in range(8)]
        beaten = (f"{seconds} s" for seconds in budgets if min(margins(player, seconds)) < 0)
        return next(beaten, f"Not in {budgets[-1]} s")

    yield ["Player", "Beaten within", "Its worst margin in 20 s, as South", "As North"]
    for player in ["net", "net:sims=800,reuse=true", "minimax:depth=12,eval=positional"]:
        yield [f"`{player}`", lasts(player), *(f"{one:+d}" for one in margins(player, 20))]


def endgames(lab: Lab) -> Rows:
    yield ["Player", "From games", "Uniform", "Mean seeds lost, from games"]
    lab.run("solve", "--rules=awari-oracle", "--seeds=18", "--out=18.table")
    for player in ["net", "net:sims=0", "minimax:depth=16", "minimax:depth=8", "random"]:
        found = lab.json("accuracy", player, "--table=18.table")
        shares = (
            share(found[one]["accuracy"], found[one]["interval"]) for one in ("games", "uniform")
        )
        yield [f"`{player}`", *shares, f"{found['games']['mean_seeds_lost']:.2f}"]


def phases(lab: Lab) -> Rows:
    yield ["Player", "Opening", "Middlegame", "Endgame", "Seeds lost in each"]
    for player in ["net", "net:sims=0", "minimax:depth=12,eval=positional", "minimax:depth=8"]:
        found = lab.json("accuracy", player, "--rules=bantumi")["by_phase"]
        lost = ", ".join(f"{phase['mean_seeds_lost']:.2f}" for phase in found)
        yield [f"`{player}`", *(share(one["accuracy"], one["interval"]) for one in found), lost]


def tables(lab: Lab) -> Rows:
    yield ["Rule set", "Seeds", "Time"]
    for rules, seeds in [
        ("awari-oracle", 18),
        ("awari-oracle", 22),
        ("abapa", 17),
        ("bantumi", 18),
    ]:
        options = f"--rules={rules}", f"--seeds={seeds}", f"--out={rules}-{seeds}.table"
        yield [f"`{rules}`", str(seeds), f"{cost(lab, lab.binary, 'solve', *options)[0]:.1f} s"]


def costs(lab: Lab) -> Rows:
    yield ["Command", "Wall time", "Processor time", "Peak memory"]
    wall, processor, megabytes = cost(lab, lab.binary, "train", *QUIET)
    yield ["`oware train`", f"{wall:.1f} s", f"{processor:.1f} s", f"{megabytes:.0f} MB"]


def ray(lab: Lab) -> Rows:
    yield ["Seed", "Samples/s on Ray, against plain", "Its score against the plain run"]
    for seed in range(3):
        options = ["--time=20s", f"--seed={seed}", *QUIET]
        plain = lab.train(f"plain-{seed}", *options)
        driver = [sys.executable, "-m", "oware.ray", f"--binary={lab.binary}", f"--out=ray-{seed}"]
        subprocess.run([*driver, *options], cwd=lab.scratch, check=True, stdout=subprocess.DEVNULL)
        rates = [last["samples"] / last["seconds"] for last in (lab.log(f"ray-{seed}"), plain)]
        players = (f"net:path={name}-{seed},reuse=true" for name in ("ray", "plain"))
        yield [str(seed), f"{rates[0] / rates[1]:.0%}", lab.score(*players, "--games=400")]


TABLES: dict[str, Callable[[Lab], Rows]] = {
    "speed": speed,
    "python": python,
    "costs": costs,
    "learning": learning,
    "aalina": aalina,
    "shipped": shipped,
    "ratings": ratings,
    "predictions": predictions,
    "exploits": exploits,
    "endgames": endgames,
    "phases": phases,
    "tables": tables,
    "departures": ablate.departures,
    "sooner": ablate.sooner,
    "ray": ray,
    "review": measure_review.review,
    "threads": measure_engine.threads,
    "scaling": measure_engine.scaling,
    "variety": measure_engine.variety,
    "levels": measure_engine.levels,
    "auale": measure_engine.auale,
}


def write(name: str, rows: Rows) -> None:
    """Replaces the table that follows the comment `<!-- name -->`."""
    header, *body = rows
    lines = [f"| {' | '.join(row)} |\n" for row in (header, *body)]
    table = "".join([f"<!-- {name} -->\n", lines[0], "|---" * len(header) + "|\n", *lines[1:]])
    place = re.compile(rf"<!-- {name} -->\n(\|.*\n)*")
    (page,) = (page for page in ROOT.glob("docs/**/*.md") if place.search(page.read_text()))
    page.write_text(place.sub(lambda _: table, page.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"some of {', '.join(TABLES)} [default: all]")
    parser.add_argument("--oware", default=ROOT / "target/release/oware", help="the binary")
    parser.add_argument("--aalina", metavar="COMMAND", help="starts Aalina's UCI service")
    options = parser.parse_args()
    names = options.tables or list(TABLES)
    if unknown := set(names) - TABLES.keys():
        parser.error(f"there is no table {min(unknown)}")
    if "aalina" in names and not options.aalina:
        parser.error("give --aalina, or name the other tables")
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            write(name, TABLES[name](Lab(options.oware, scratch, options.aalina)))


if __name__ == "__main__":
    main()
