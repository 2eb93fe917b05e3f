"""The page of `oware serve`, in headless Chromium."""

import re
import signal
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import oware

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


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


@pytest.fixture(scope="module")
def url(binary):
    with serving(binary) as url:
        yield url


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
    assert seeds_drawn(page) == [0] * 12 + [24 + game.margin // 2, 24 - game.margin // 2]
    expect(page.get_by_role("alert")).to_contain_text("more for you")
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


def menus(page):
    return [page.input_value(f"#{menu}") for menu in ("rules", "side", "opponent")]


def expect_moves(page, letters):
    expect(page.locator("#moves button")).to_have_text(["Start", *map(re.compile, letters)])
    settle(page)


def pick_move(page, number):
    page.get_by_role("button", name=f"Move {number}:").click()
    settle(page)


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    return download.value.path()


def load_text(page, text):
    file = {"name": "g.ogn", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("#file", file)


def test_a_saved_game_comes_back_with_its_seat_and_its_opponent(context, url):
    page = visit(context, url, "rules=abapa&side=north&opponent=beginner")
    sow(page, "c")
    other = visit(context, url)
    other.set_input_files("#file", saved(page))
    expect_moves(other, moves(page))
    assert menus(other) == ["abapa", "north", "beginner"] and other.url == page.url
    other.select_option("#opponent", "hard")
    assert '[South "Level 4: hard"]' in saved(other).read_text()


def test_a_menu_that_has_the_focus_leaves_the_keys_to_the_game(context, url):
    page = visit(context, url)
    page.focus("#rules")
    page.select_option("#rules", "abapa")
    expect(page).to_have_url(re.compile("abapa"))
    settle(page)
    page.keyboard.press("b")
    expect_moves(page, "B.")
    assert menus(page)[0] == "abapa"


def test_a_link_or_a_reload_shows_the_position_that_was_picked(context, url):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = visit(context, url, "moves=FfBeBc&opponent=hard")
    pick_move(page, 3)
    page.click("#link")
    expect(page.get_by_role("alert")).to_contain_text("clipboard")
    linked = visit(context, url, page.evaluate("navigator.clipboard.readText()").split("#")[1])
    page.reload()
    settle(page)
    assert seeds_drawn(linked) == seeds_drawn(page) == counts(replay("FfB"))
    assert (moves(linked), moves(page)) == ("FfB", "FfBeBc")
    linked.click("#resume")
    expect_moves(linked, "FfB.")


@pytest.mark.parametrize("control", ["#undo", "#resume", "#pit-A", "#new"])
def test_whatever_drops_moves_has_a_way_back(context, url, control):
    page = visit(context, url, "moves=FfBeBc")
    expect(page.locator("#back")).to_be_hidden()
    pick_move(page, 4)
    page.click(control)
    expect(page.locator("#back")).to_be_visible()
    settle(page)
    assert moves(page) != "FfBeBc"
    page.click("#back")
    expect_moves(page, "FfBeBc")
    assert seeds_drawn(page) == counts(replay("FfBe"))
    page.click("#forward")
    expect(page.locator("#forward")).to_be_hidden()
    assert moves(page) != "FfBeBc"


def test_changing_sides_in_a_game_pauses_it(context, url):
    page = visit(context, url, "moves=Ff")
    page.select_option("#side", "north")
    expect(page.locator("#status")).to_contain_text("Play from here")
    page.reload()
    settle(page)
    assert (moves(page), menus(page)[1]) == ("Ff", "north")


def test_a_double_tap_is_one_move(context, url):
    # North's only move puts a seed back in A.
    page = visit(context, url, "position=1-0-0-0-0-3-0-0-0-0-0-1-21-22-S")
    taps = """async () => {
        const [board, pit] = ["board", "pit-A"].map((id) => document.getElementById(id));
        pit.click();
        while (board.ariaBusy === "true") await new Promise(requestAnimationFrame);
        pit.click();
    }"""
    page.evaluate(taps)
    settle(page)
    assert moves(page) == "Af"


def test_the_menus_show_the_game_when_a_change_fails(binary, context):
    with serving(binary) as url:
        page = visit(context, url, "rules=abapa&side=north&moves=F")
        address = page.url
        page.goto(f"{url}#rules=oware&moves=FfZ")
        expect(page.get_by_role("alert")).to_contain_text("can't be opened")
        assert (menus(page), page.url) == (["abapa", "north", "medium"], address)
    page.select_option("#rules", "bantumi")
    expect(page.get_by_role("alert")).to_contain_text("can't be reached")
    assert (menus(page), page.url) == (["abapa", "north", "medium"], address)


def test_the_way_back_needs_no_server(binary, context):
    with serving(binary) as url:
        page = visit(context, url, "moves=FfBe")
        page.click("#new")
        expect_moves(page, "")
    page.click("#back")
    expect_moves(page, "FfBe")


def test_the_networks_figures_are_dimmed_while_they_are_another_positions(context, url):
    page = visit(context, url)
    page.click("#think")
    expect(page.locator("#verdict")).to_contain_text("For you")
    page.select_option("#pace", "slow")
    page.click("#pit-F")
    assert page.text_content("#verdict") == "Thinking…"
    assert page.locator("#options").evaluate("rows => getComputedStyle(rows).opacity") == "0.25"
    page.reload()
    settle(page)
    assert page.input_value("#pace") == "520"


def test_a_records_tags_go_when_another_line_is_played_and_come_back_with_it(context, url):
    page = visit(context, url)
    load_text(page, '[South "Ama"]\n[Result "1-0"]\n\n1. F f 2. B e 1-0')
    expect(page.locator("#tags")).to_contain_text("Ama")
    settle(page)
    sow(page, "A")
    expect(page.locator("#tags")).to_be_empty()
    assert not re.search("Ama|1-0", saved(page).read_text())
    page.go_back()
    expect(page.locator("#tags")).to_contain_text("Ama")


def test_the_network_is_named_and_a_change_of_opponent_announced(binary, context, cli, tmp_path):
    cli("train", "--out", tmp_path, "--iterations", 2, "--set", "evaluation.final_games=0")
    with serving(binary, tmp_path) as url:
        page = visit(context, url, "opponent=nobody")
        alert, adviser = page.get_by_role("alert"), page.locator("#adviser")
        expect(alert).to_contain_text("no opponent “nobody”")
        expect(adviser).to_contain_text("Your network")
        page.select_option("#rules", "abapa")
        expect(alert).to_contain_text("plays only oware. Your opponent is now “Level 3")
        expect(adviser).to_have_text("The shipped abapa network")
        page.select_option("#rules", "oware")
        expect(alert).to_contain_text("Your opponent is now “Your network")
        expect(adviser).to_contain_text("Your network")


def test_the_game_outlasts_a_server_that_is_suspended_or_restarted(binary, context):
    with process(binary) as (server, url):
        page = visit(context, url)
        server.send_signal(signal.SIGSTOP)
        page.click("#pit-F")
        expect(page.get_by_role("alert")).to_contain_text("isn't answering")
        server.send_signal(signal.SIGCONT)
        expect_moves(page, "F.")
    page.click("#pit-E")
    expect(page.get_by_role("alert")).to_contain_text("isn't answering")
    with process(binary, port=url.split(":")[-1].strip("/")):
        expect_moves(page, "F.E.")
        expect(page.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("rules=abapa&position=1-0-0-0-0-1-1-0-0-0-0-0-22-23-S&moves=F", "grand slam captures"),
        ("rules=bantumi&moves=CF", "You played C then F and stored 2."),
        (
            "rules=bantumi&position=0-9-0-0-9-0-1-1-1-1-1-1-12-12-S&moves=E",
            "stored 1 and captured 3",
        ),
    ],
)
def test_the_page_says_what_a_move_did(context, url, link, words):
    page = visit(context, url, f"{link}&at=9")
    expect(page.locator(".commentary")).to_contain_text(words)


@pytest.mark.parametrize(("width", "height"), [(568, 320), (844, 390), (340, 700)])
def test_a_phone_shows_the_status_and_legible_letters_either_way_up(context, url, width, height):
    page = visit(context, url)
    page.set_viewport_size({"width": width, "height": height})
    status = page.locator("#status").bounding_box()
    assert status["y"] + status["height"] <= height
    assert page.evaluate("document.documentElement.scrollWidth") == width
    size = "letter => parseFloat(getComputedStyle(letter).fontSize)"
    assert page.locator("#pit-A .label span").evaluate(size) >= 14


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
