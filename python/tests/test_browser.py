"""The page of `oware serve`, in a headless browser, and its model in Node."""

import re
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import playwright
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


@pytest.fixture(scope="module")
def url(binary):
    with serving(binary) as url:
        yield url


def test_the_model_of_the_page_without_a_browser(root):
    node = next(Path(playwright.__file__).parent.glob("driver/node*"))
    tests = sorted(root.glob("crates/oware-web/tests/*.test.js"))
    assert len(tests) >= 3
    subprocess.run([node, "--test", *tests], check=True)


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
    assert moves(page) in cli("replay", saved(page), "--json")


@pytest.mark.parametrize(
    ("position", "pit", "reason"),
    [
        ("1-0-0-0-0-1-0-0-0-0-0-0-23-23-S", "A", "must be fed"),
        ("1-0-0-0-0-1-1-0-0-0-0-0-22-23-S", "F", "would leave North with no seeds"),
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
    expect(page.locator("#file-detail")).to_contain_text("ply 2")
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
    expect_moves(first, "")
    first.go_back()
    expect_moves(first, played)
    expect(visit(context, url, "moves=AA").get_by_role("alert")).to_contain_text("ply 2")


def test_a_phone_fits_the_board_and_can_tap_it(browser, url):
    size = {"width": 340, "height": 700}
    with browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce") as phone:
        page = visit(phone, url)
        # Playwright can't touch an ordinary Firefox.
        tap = page.tap if browser.browser_type.name == "chromium" else page.click
        tap("#think")
        tap("#pit-C")
        settle(page)
        assert moves(page)[0] == "C"
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        assert page.locator("#pit-C").bounding_box()["width"] >= 44


def test_the_board_is_centred_at_every_width(context, url):
    page = visit(context, url)
    for width in (320, 390, 640, 641, 900, 1400):
        page.set_viewport_size({"width": width, "height": 700})
        box = page.locator("#board").bounding_box()
        room = page.evaluate("document.documentElement.clientWidth")
        assert box["x"] == pytest.approx(room - box["x"] - box["width"], abs=1), width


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


def test_a_saved_game_comes_back_with_its_seat_and_its_opponent(context, url):
    page = visit(context, url, "rules=abapa&side=north&opponent=beginner")
    sow(page, "c")
    other = visit(context, url)
    other.set_input_files("#file", saved(page))
    expect_moves(other, moves(page))
    assert menus(other) == ["abapa", "north", "beginner"] and other.url == page.url
    other.select_option("#opponent", "hard")
    other.select_option("#side", "south")
    assert '[South "Level 1: beginner"]\n[North "Human"]' in saved(other).read_text()


def test_a_key_in_a_menu_stays_there(context, url):
    page = visit(context, url)
    page.focus("#rules")
    page.keyboard.press("b")
    expect(page).to_have_url(re.compile("bantumi"))
    settle(page)
    assert moves(page) == ""


def test_a_link_or_a_reload_shows_the_position_that_was_picked(context, url):
    page = visit(context, url, "moves=FfBeBc&opponent=hard")
    page.evaluate("void (navigator.clipboard.writeText = async (text) => (window.copied = text))")
    pick_move(page, 3)
    page.click("#link")
    expect(page.locator("#file-notice")).to_contain_text("clipboard")
    linked = visit(context, url, page.evaluate("copied").split("#")[1])
    expect(page).to_have_url(re.compile("at=3"))
    page.reload()
    settle(page)
    assert seeds_drawn(linked) == seeds_drawn(page) == counts(replay("FfB"))
    assert (moves(linked), moves(page)) == ("FfB", "FfBeBc")
    linked.click("#resume")
    expect_moves(linked, "FfB.")


@pytest.mark.parametrize("control", ["#undo", "#resume", "#pit-A", "#new"])
def test_whatever_drops_moves_has_a_way_back(context, url, control):
    page = visit(context, url, "moves=FfBeBc")
    expect(page.locator("#back")).to_be_disabled()
    pick_move(page, 4)
    page.click(control)
    expect(page.locator("#back")).to_be_enabled()
    settle(page)
    assert moves(page) != "FfBeBc"
    page.locator("#back").evaluate("button => (button.click(), button.click())")
    expect_moves(page, "FfBeBc")
    page.reload()
    settle(page)
    assert seeds_drawn(page) == counts(replay("FfBe"))
    page.click("#forward")
    expect(page.locator("#forward")).to_be_disabled()
    settle(page)
    assert moves(page) != "FfBeBc"


def test_changing_sides_in_a_game_pauses_it(context, url):
    page = visit(context, url, "moves=Ff")
    page.select_option("#side", "north")
    expect(page.locator("#status")).to_contain_text("Play from here")
    expect(page).to_have_url(re.compile("north"))
    page.reload()
    settle(page)
    assert (moves(page), menus(page)[1]) == ("Ff", "north")


@pytest.mark.parametrize("by", ["key", "pointer"])
def test_a_double_tap_is_one_move(context, url, by):
    # North's only move puts a seed back in A, which may then be played.
    page = visit(context, url, "position=1-0-0-0-0-3-0-0-0-0-0-8-18-18-S")
    taps = """async (by) => {
        const key = () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "1" }));
        const tap = by === "key" ? key : () => document.getElementById("pit-A").click();
        tap();
        await new Promise((resolve) => setTimeout(resolve, 300));
        tap();
    }"""
    page.evaluate(taps, by)
    settle(page)
    assert moves(page) == "Af"


@pytest.mark.parametrize("width", [340, 1200])
def test_no_button_under_the_board_ever_moves(context, url, width):
    page = visit(context, url, f"position={BLUNDER}&moves=Ff")
    page.set_viewport_size({"width": width, "height": 900})
    places = """buttons => buttons.map(one => [one.offsetLeft, one.offsetTop, one.offsetWidth])"""
    buttons = page.locator(".actions > button, .steps > button")
    before = buttons.evaluate_all(places)
    for control in ["#review", "#think", "#first", "#last", "#undo", "#new"]:
        page.click(control)
        expect(page.locator("#review")).to_have_text("Review")
        settle(page)
        assert buttons.evaluate_all(places) == before, control


def test_a_bad_link_leaves_the_game_as_it_was(context, url):
    page = visit(context, url, "rules=abapa&side=north&moves=F")
    address = page.url
    page.evaluate("location.hash = 'rules=oware&moves=FfZ'")
    expect(page.get_by_role("alert")).to_contain_text("can't be opened")
    expect(page).to_have_url(address)
    assert menus(page) == ["abapa", "north", "medium"]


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
    load_text(page, '[South "Ama"]\n[Remark "First"]\n[Result "1-0"]\n\n1. F f 2. B e 1-0')
    expect(page.locator("#tags")).to_contain_text("Ama")
    settle(page)
    expect(visit(context, url, page.url.split("#")[1]).locator("#status")).to_contain_text(
        "South to move"
    )
    sow(page, "A")
    expect(page.locator("#tags")).to_be_empty()
    text = saved(page).read_text()
    assert '[South "Ama and Human"]' in text and "1-0" not in text
    assert '[Remark "First"]' in text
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
    page.click("#think")
    expect(page.get_by_role("alert")).to_contain_text("isn't answering")
    page.select_option("#opponent", "hard")
    with process(binary, port=port_of(url)):
        expect_moves(page, "F.E.")
        expect(page.get_by_role("alert")).to_be_empty()
        expect(page.locator("#verdict")).to_contain_text("For you")


def test_a_name_stands_for_its_weights_on_another_server(binary, context, cli, tmp_path):
    for seed in (0, 1):
        quick = "--iterations", 1, "--set", "evaluation.final_games=0"
        cli("train", "--out", tmp_path / str(seed), "--seed", seed, *quick)
    with serving(binary, tmp_path / "0") as url:
        page = visit(context, url)
        name = page.text_content("#opponent option:checked")
    with process(binary, tmp_path / "1", port=port_of(url)):
        sow(page, "F")
        expect(page.get_by_role("alert")).to_contain_text(f"There is no opponent “{name}” here")
        assert name not in saved(page).read_text()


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
    assert page.evaluate("document.documentElement.scrollWidth") <= width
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
        expect_moves(page, "")
        assert start in page.url
        expect(page.get_by_role("alert")).to_contain_text("each store starts with 12")


def test_perfect_builds_its_table_in_view_while_other_games_go_on(
    binary, context, tmp_path, monkeypatch
):
    monkeypatch.setenv("OWARE_CACHE", str(tmp_path))
    # A rival that is suspended while it builds the table holds the wait open, however many cores.
    command = [binary, "analyze", "perfect", "--rules=bantumi"]
    with serving(binary) as url, subprocess.Popen(command, stderr=subprocess.PIPE) as rival:
        try:
            assert b"is building" in rival.stderr.readline()
            rival.send_signal(signal.SIGSTOP)
            # More of them than there are places for searches.
            for page in [context.new_page() for _ in range(4)]:
                page.goto(f"{url}#rules=bantumi&side=north&opponent=perfect")
                expect(page.get_by_role("alert")).to_contain_text(
                    "Building Perfect's endgame table"
                )
            assert moves(visit(context, url, "side=north"))
        finally:
            rival.kill()
        expect(page.locator("#percent")).to_have_text(re.compile("^[1-9]"))


def test_a_record_of_the_terminal_seats_its_opponent(binary, context, url, tmp_path):
    command = [binary, "play", "--level=2", "--side=north", f"--save={tmp_path / 'game.ogn'}"]
    subprocess.run(command, input="a\nquit\n", text=True, check=True, capture_output=True)
    page = visit(context, url)
    page.set_input_files("#file", tmp_path / "game.ogn")
    expect_moves(page, ".a.")
    assert menus(page) == ["oware", "north", "easy"]


def test_every_game_of_a_long_file_is_listed_and_a_picture_is_refused(context, url):
    page = visit(context, url)
    load_text(page, "1. F f *\n" * 600)
    expect(page.locator("#records option")).to_have_count(600)
    load_text(page, "\x89PNG\r\n\x1a\n\0\0")
    expect(page.locator("#file-notice")).to_contain_text("“g.ogn” can't be read as a game")
    expect(page.locator("#file-detail")).to_be_hidden()


def reviewed(page):
    page.keyboard.press("r")
    expect(page.locator("#headline")).to_have_text(re.compile(r"^(?!\d+ of the)."))
    expect(page.locator("#review")).to_have_text("Review")
    return page


def marks(page):
    names = page.locator("#moves button").evaluate_all("all => all.map(one => one.ariaLabel)")
    return [(re.findall("inaccuracy|mistake|blunder", name) or [None])[0] for name in names]


def test_a_review_names_the_losing_move_and_the_player_tries_again_by_keyboard(context, url):
    page = reviewed(visit(context, url, f"position={BLUNDER}&moves=Ff"))
    expect(page.locator("#status")).to_have_text(
        "You lost the game at move 1: A was better than F."
    )
    expect(page.get_by_role("alert")).to_have_text("It turned a win into a loss. That is exact.")
    expect(page.locator("#authority")).to_contain_text("Every verdict is exact")
    expect(page.locator("#pit-A")).to_have_accessible_name(re.compile("better"))
    expect(page.locator("#pit-F")).to_have_accessible_name(re.compile("played"))
    assert seeds_drawn(page) == counts(oware.Game(position=BLUNDER))
    assert page.locator("#flags span").all_text_contents() == ["??"]
    expect(page.locator("#resume")).to_have_text("Try again")
    page.keyboard.press("p")
    expect_moves(page, "")
    page.keyboard.press("a")
    expect(page.locator("#moves span").first).to_have_text(re.compile("^A"))


@pytest.fixture(scope="module")
def long_game(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.ogn"
    oware.evaluate(
        "net:sims=0,variety=0.3", "greedy", 20, rules="oware", save=path, opening_plies=0
    )
    return max(oware.read_games(path), key=lambda record: record.plies)


def test_a_review_has_the_marks_of_grade_and_a_file_keeps_them(context, url, long_game, tmp_path):
    oware.solve(tmp_path / "table", rules="oware", seeds=14)
    rows = oware.grade(long_game, f"net:sims=20000,table={tmp_path / 'table'}")
    expected = [None if row["forced"] else row["mark"] for row in rows]
    assert {"inaccuracy", "mistake", "blunder"} <= set(expected)

    page = visit(context, url)
    load_text(page, f"{long_game.moves[0]} {{{MARKUP}}} {long_game.moves[1:]} *")
    expect_moves(page, long_game.moves)
    assert marks(reviewed(page)) == expected
    assert page.locator("#flags span").count() == len(list(filter(None, expected)))
    expect(page.locator("#authority")).to_contain_text("opinion of the network shipped with")

    other, path = visit(context, url), saved(page)
    other.set_input_files("#file", path)
    expect_moves(other, long_game.moves)
    assert marks(other) == expected and saved(other).read_text() == path.read_text()
    assert other.text_content("#findings") == page.text_content("#findings")
    other.keyboard.press("Home")
    other.keyboard.press("ArrowRight")
    expect(other.get_by_role("alert")).to_contain_text(MARKUP)
    assert other.locator("main img, .commentary b").count() == 0


def test_a_review_shows_its_progress_and_can_be_stopped(context, url, long_game):
    page = visit(context, url, f"moves={long_game.moves}")
    stop_part_way = """async () => {
        const [button, moves] = ["review", "moves"].map((id) => document.getElementById(id));
        button.click();
        while (document.getElementById("findings").hidden) await new Promise(setTimeout);
        const shown = [button.textContent, document.getElementById("progress").value];
        button.click();
        return shown;
    }"""
    label, fraction = page.evaluate(stop_part_way)
    assert label == "Stop review" and 0 < fraction < 1
    page.wait_for_timeout(1000)
    graded = round(fraction * long_game.plies)
    assert page.text_content("#headline") == f"{graded} of the {long_game.plies} moves are graded."


@pytest.mark.parametrize(("width", "height"), [(568, 320), (340, 568)])
def test_stepping_on_a_phone_keeps_the_board_and_the_words_in_view(context, url, width, height):
    page = visit(context, url, f"position={BLUNDER}&moves=Ff")
    page.set_viewport_size({"width": width, "height": height})
    reviewed(page)
    for control in [
        "#next",
        "#previous",
        "#moves button >> nth=1",
        "#plot",
        "#first",
        "#next-mark",
    ]:
        page.click(control)
        for part in ["#board", ".commentary", ".steps"]:
            box = page.locator(part).bounding_box()
            assert 0 <= box["y"] <= height - box["height"] + 1, (control, part)
        assert page.locator(".commentary").evaluate("box => box.scrollHeight <= box.clientHeight")
