#!/usr/bin/env python3
"""Solve the same `bantumi` positions with `perfect` and with CMancala, and check that they agree.

Both get a table of the same seeds, an empty memory of about 128 MB, and no book. CMancala has one
thread, and loads its table off the clock. Our time is that of the whole command. Leave the machine
otherwise idle.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from compare_training import ROOT

OPENINGS = ["", "Bd", "Ea", "Df", "CAe", "AfEb", "Ecd", "FfEa", "DbAcA", "EbaBeC"]
"""From 44 to 48 seeds stay in play."""
HEADER = ["After", "Seeds", "Margin", "CMancala, 1 thread", "`perfect`, 1 thread", "2 threads"]


@dataclass(frozen=True)
class Solvers:
    oware: Path
    cmancala: Path
    folder: Path
    """Where both keep their tables."""
    seeds: int

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([self.oware, *arguments], cwd=self.folder, text=True)

    def ours(self, moves: str, threads: int) -> tuple[str, int, float]:
        """The position, its margin, and the seconds taken."""
        player = f"perfect:table=bantumi-{self.seeds}.table,book=false,hash=128,threads={threads}"
        started = time.perf_counter()
        found = json.loads(self.run("analyze", player, f"--moves={moves}", "--best", "--json"))
        return found["position"], round(found["margin"]), time.perf_counter() - started

    def theirs(self, position: str) -> tuple[int, float]:
        own, other, lead = seen_by_mover(position)
        # Its code has a bit for the mover and then a byte for each pit and store. It can't hold
        # every store, so both are sent empty.
        places = enumerate([*own, 0, *other, 0])
        code = 1 + sum(seeds << (1 + 8 * place) for place, seeds in places)
        command = [str(self.cmancala), "--api", "--egdb", str(self.seeds), "--cache", "25"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=self.folder, stdin=pipe, stdout=pipe, text=True) as peer:

            def ask(request: str) -> list[str]:
                assert peer.stdin and peer.stdout
                print(request, file=peer.stdin, flush=True)
                return next(line for line in peer.stdout if "OK " in line).split("OK ")[1].split()

            ask("ROOT 4")
            started = time.perf_counter()
            return lead + int(ask(f"SOLVE {code:027x}")[1]), time.perf_counter() - started

    def rows(self) -> Iterator[list[str]]:
        table = f"--out=bantumi-{self.seeds}.table"
        self.run("solve", "--rules=bantumi", f"--seeds={self.seeds}", table)
        times = []
        for moves in OPENINGS:
            position, margin, alone = self.ours(moves, threads=1)
            (peers, peer), (_, again, together) = self.theirs(position), self.ours(moves, threads=2)
            assert margin == again == peers, f"{position}: {margin}, {again} and theirs {peers}"
            times.append([peer, alone, together])
            seeds = sum(map(int, position.split("-")[:12]))
            yield [moves or "The start", str(seeds), f"{margin:+d}", *cells(times[-1])]
        yield ["All", "", "", *cells([sum(column) for column in zip(*times, strict=True)])]


def cells(seconds: list[float]) -> list[str]:
    peer, *ours = seconds
    return [f"{peer:.2f} s", *(f"{one:.2f} s, {peer / one:.1f}x" for one in ours)]


def seen_by_mover(position: str) -> tuple[list[int], list[int], int]:
    """The mover's pits, the opponent's, and the mover's lead in the stores."""
    *counts, mover = position.split("-")
    *pits, south, north = map(int, counts)
    if mover == "S":
        return pits[:6], pits[6:], south - north
    return pits[6:], pits[:6], north - south


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cmancala", type=Path, help="its binary")
    parser.add_argument("--oware", type=Path, default=ROOT / "target/release/oware")
    parser.add_argument("--folder", type=Path, default=Path(), help="for the tables")
    parser.add_argument("--seeds", type=int, default=20, help="of the tables")
    options = parser.parse_args()
    binaries = options.oware.resolve(), options.cmancala.resolve()
    print(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    for row in Solvers(*binaries, options.folder, options.seeds).rows():
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
