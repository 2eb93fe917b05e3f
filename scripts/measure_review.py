"""The table of benchmarks.py that times the board page's review."""

import os
import shutil
import subprocess
import time

from lab import Lab, Rows
from playwright.sync_api import expect, sync_playwright

MOVES = 100


def review(lab: Lab) -> Rows:
    yield ["Rule set", "Moves", "Exact", "Seconds, mean", "Longest"]
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path).new_page()

        def timed(rules: str, moves: str) -> tuple[float, int]:
            """The seconds and the exact verdicts, on a new server that has yet to build a table."""
            command = [lab.binary, "serve", "--port=0"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
                try:
                    assert server.stdout
                    page.goto(f"{server.stdout.readline().strip()}#rules={rules}&moves={moves}")
                    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
                    started = time.perf_counter()
                    page.click("#review")
                    page.locator("#review").filter(has_not_text="Stop").wait_for()
                    seconds = time.perf_counter() - started
                    said = page.inner_text("#authority").split()[0]
                    return seconds, int(said) if said.isdecimal() else 0
                finally:
                    server.terminate()

        for rules in ["oware", "abapa", "awari-oracle", "bantumi"]:
            level = "net:sims=0,variety=0.16"
            options = f"--vs={level}", f"--rules={rules}", "--games=40", f"--save={rules}.ogn"
            lab.run("eval", level, *options)
            games = [game["moves"] for game in lab.json("replay", f"{rules}.ogn")["games"]]
            chosen = [moves[:MOVES] for moves in sorted(games, key=len)[-10:]]
            seconds, exact = zip(*(timed(rules, moves) for moves in chosen), strict=True)
            means = [sum(figures) / len(chosen) for figures in (map(len, chosen), exact, seconds)]
            cells = f"{means[0]:.0f}", f"{means[1]:.0f}", f"{means[2]:.1f}", f"{max(seconds):.1f}"
            yield [f"`{rules}`", *cells]
