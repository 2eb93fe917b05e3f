"""The page of `oware serve`, and the report, in headless Chromium."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

import oware

expect.set_options(timeout=30_000)

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@contextmanager
def serving(binary, *arguments):
    command = [binary, "serve", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def url(binary):
    with serving(binary) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def context(browser):
    """A browser profile in which a script error, a dialog or an outside request fails the test."""
    faults = []
    own = ("http://127.0.0.1:", "data:", "blob:", "file:")
    with browser.new_context(reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield context
    assert not faults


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
    return "".join(text[0] for text in page.locator("#moves button").all_text_contents()[1:])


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


def test_a_whole_game_against_the_network_is_shown_and_saved(context, url, cli):
    page = visit(context, url, "opponent=expert")
    page.click("#think")
    while not (game := replay(moves(page))).is_over:
        assert seeds_drawn(page) == counts(game)
        page.keyboard.press(str(game.legal_actions()[0] + 1))
        settle(page)
    assert game.margin < 0
    expect(page.locator("#status")).to_contain_text(f"North wins, {24 - game.margin // 2} to")
    expect(page.locator("#graph .line")).to_have_attribute("d", re.compile(r"L100 98$"))
    with page.expect_download() as download:
        page.click("#save")
    assert moves(page) in cli("replay", download.value.path(), "--json")


@pytest.mark.parametrize(
    ("position", "pit", "reason"),
    [
        ("1-0-0-0-0-1-0-0-0-0-0-0-23-23-S", "A", "must feed"),
        ("1-0-0-0-0-1-1-0-0-0-0-0-22-23-S", "F", "would starve North"),
    ],
)
def test_a_masked_pit_says_why(context, url, position, pit, reason):
    page = visit(context, url, f"position={position}")
    expect(page.locator(f"#pit-{pit}")).to_have_accessible_name(re.compile(reason))
    sow(page, pit)
    expect(page.get_by_role("alert")).to_contain_text(reason)
    assert moves(page) == ""


def test_an_extra_move_in_bantumi_and_undoing_it(context, url):
    page = visit(context, url, "rules=bantumi")
    sow(page, "C")
    expect(page.locator("#status")).to_contain_text("Move again")
    sow(page, "F")
    assert len(moves(page)) > 2
    for left in ["C", ""]:
        page.click("#undo")
        settle(page)
        assert (moves(page), seeds_drawn(page)) == (left, counts(replay(left, "bantumi")))


def test_seeds_are_sown_one_by_one_and_undo_interrupts_that(context, url):
    page = visit(context, url, "position=4-4-4-4-4-2-1-2-5-6-6-6-0-0-S")
    before = seeds_drawn(page)
    page.select_option("#pace", "slow")
    page.click("#pit-F")
    expect(page.locator(".hand .seed")).to_have_count(1)
    expect(page.locator(".hollow.captured")).to_have_count(2)
    page.click("#undo")
    settle(page)
    page.wait_for_timeout(1500)
    assert (moves(page), seeds_drawn(page), page.locator(".hand").count()) == ("", before, 0)


def test_the_hint_and_the_networks_view_find_a_win(context, url):
    page = visit(context, url, "position=1-0-0-0-0-1-1-0-0-0-0-4-23-18-S")
    page.keyboard.press("h")
    expect(page.locator("#pit-F")).to_have_class(re.compile("hinted"))
    page.keyboard.press("t")
    expect(page.locator("#verdict")).to_contain_text("For you, a proven win")


def test_a_records_tags_stay_text_and_a_bad_record_loses_nothing(context, url):
    page = visit(context, url)

    def load(text):
        file = {"name": "g.ogn", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        page.set_input_files("#file", file)

    record = f'[Variant "Oware Abapa"]\r\n[South "{MARKUP}"]\r\n\r\n1. F f 2. B *\r\n\r\n'
    load(2 * record)
    expect(page.locator("#tags")).to_contain_text(MARKUP)
    expect(page.locator("#records")).to_contain_text(f"2 of 2: {MARKUP}")
    assert page.locator("#tags img, #tags b").count() == 0
    assert page.input_value("#rules") == "abapa"
    load("1. F F")
    expect(page.get_by_role("alert")).to_contain_text("ply 2")
    assert moves(page) == "FfB"
    page.get_by_role("button", name="Move 1: F").click()
    settle(page)
    assert seeds_drawn(page) == counts(replay("F"))


def test_tabs_are_independent_and_a_link_holds_the_game(context, url):
    first, second = visit(context, url), visit(context, url, "rules=bantumi&side=north")
    theirs = moves(second)
    sow(first, "A")
    played = moves(first)
    first.reload()
    settle(first)
    assert (moves(first), moves(second)) == (played, theirs) and len(played) == 2 and theirs
    first.click("#new")
    expect(first.locator("#moves button")).to_have_count(1)
    first.go_back()
    expect(first.locator("#moves button")).to_have_count(3)
    expect(visit(context, url, "moves=AA").get_by_role("alert")).to_contain_text("ply 2")


def test_a_phone_fits_the_board_and_can_tap_it(browser, url):
    size = {"width": 340, "height": 700}
    with browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce") as phone:
        page = visit(phone, url)
        page.tap("#think")
        page.tap("#pit-C")
        settle(page)
        assert moves(page)[0] == "C"
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        assert page.locator("#pit-C").bounding_box()["width"] >= 44


def test_the_board_is_centred_at_every_width(context, url):
    page = visit(context, url)
    for width in (320, 390, 640, 641, 900, 1400):
        page.set_viewport_size({"width": width, "height": 700})
        box = page.locator("#board").bounding_box()
        assert box["x"] == pytest.approx(width - box["x"] - box["width"], abs=1), width


def test_the_report_draws_every_chart_and_offers_it_as_svg(context, cli, tmp_path):
    runs = [tmp_path / "plain", tmp_path / "<img src=x onerror=alert(1)>"]
    for seed, run in enumerate(runs):
        quick = ["--set", "evaluation.final_games=0", "--set", "evaluation.games=4"]
        cli("train", "--out", run, "--seed", seed, "--iterations", 5, *quick)
    cli("report", *runs, "--out", tmp_path / "both.html")
    page = context.new_page()
    page.goto((tmp_path / "both.html").as_uri())
    expect(page.locator("#summary")).to_contain_text(runs[1].name)
    expect(page.locator("#differences tbody th")).to_have_text(["seed"])
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 11 + page.locator("#rating").count() and all(widths)
    with page.expect_download() as download:
        page.click("#strength a")
    assert runs[1].name in "".join(ElementTree.parse(download.value.path()).getroot().itertext())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_report_fits_a_phone_without_shrinking_its_charts(context, cli, tmp_path, scheme):
    run = tmp_path / ("a-long-name" * 8)
    cli("train", "--out", run, "--iterations", 3, "--set", "evaluation.final_games=0")
    page = context.new_page()
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto((run / "report.html").as_uri())
    edges = "all => all.map(each => each.getBoundingClientRect().right)"
    assert max(page.locator("h1, th, td, dd, img").evaluate_all(edges)) <= 390
    scales = "images => images.map(image => image.width / image.naturalWidth)"
    assert min(page.locator("img").evaluate_all(scales)) > 0.95
    red = re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
    assert (int(red) < 128) == (scheme == "dark")


def test_a_small_game_against_perfect_starts_small_every_time(binary, context, tmp_path):
    oware.solve(tmp_path / "table", rules="bantumi", seeds=10)
    with serving(binary, f"perfect:table={tmp_path / 'table'}", "--seeds-per-pit=2") as url:
        page, start = visit(context, url), oware.Game(seeds_per_pit=2).position
        expect(page.locator("#opponent option:checked")).to_have_text("Perfect")
        sow(page, "A")
        game = oware.Game("bantumi", start, "A")
        assert oware.Player("perfect:table=" + str(tmp_path / "table")).act(game) == "abcdef".index(
            moves(page)[1]
        )
        page.click("#new")
        expect(page.locator("#moves button")).to_have_count(1)
        assert start in page.url
