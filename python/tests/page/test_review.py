"""Reviewing a game."""

import re

import pytest
from driving import (
    BLUNDER,
    MARKUP,
    counts,
    expect_moves,
    load_text,
    reviewed,
    saved,
    seeds_drawn,
    visit,
)
from playwright.sync_api import expect

import oware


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
