"""Starting `oware serve`, and using its page in a headless browser."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import oware

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
# South wins with A, and loses with F.
BLUNDER = "2-0-1-0-0-1-0-0-0-3-0-1-18-22-S"


@contextmanager
def process(binary, *arguments, port=0):
    command = [binary, "serve", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.kill()


@contextmanager
def serving(binary, *arguments):
    with process(binary, *arguments) as (_, url):
        yield url


def port_of(url):
    return url.split(":")[-1].strip("/")


def visit(context, url, link=""):
    page = context.new_page()
    page.goto(f"{url}#{link}")
    settle(page)
    return page


def settle(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")


def sow(page, letter):
    page.click(f"#pit-{letter}", force=True)
    settle(page)


def moves(page):
    return "".join(text[0] for text in page.locator("#moves span").all_text_contents())


def seeds_drawn(page):
    places = [f"pit-{letter}" for letter in "ABCDEFabcdef"] + ["store-South", "store-North"]
    count = "ids => ids.map(id => document.querySelectorAll(`#${id} .seed`).length)"
    return page.evaluate(count, places)


def replay(letters, rules="oware"):
    game = oware.Game(rules=rules)
    for letter in letters:
        game.play("abcdef".index(letter.lower()))
    return game


def counts(game):
    return [int(count) for count in game.position.split("-")[:14]]


def menus(page):
    return [page.input_value(f"#{menu}") for menu in ("rules", "side", "opponent")]


def expect_moves(page, letters):
    expect(page.locator("#moves span")).to_have_text([*map(re.compile, letters)])
    settle(page)


def pick_move(page, number):
    page.get_by_role("button", name=f"Move {number}:").click()
    settle(page)


def saved(page):
    # Firefox tells Playwright nothing of a download.
    folder = page.context.browser.downloads
    before = set(folder.iterdir())
    page.click("#save")
    for _ in range(600):
        for path in set(folder.iterdir()) - before:
            if path.suffix not in (".part", ".crdownload") and path.stat().st_size:
                return path
        page.wait_for_timeout(50)
    pytest.fail("nothing was saved")


def load_text(page, text):
    file = {"name": "g.ogn", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("#file", file)


def reviewed(page):
    page.keyboard.press("r")
    expect(page.locator("#headline")).to_have_text(re.compile(r"^(?!\d+ of the)."))
    expect(page.locator("#review")).to_have_text("Review")
    return page
