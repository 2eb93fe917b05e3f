"""Saving and loading."""

import subprocess

from driving import (
    MARKUP,
    counts,
    expect_moves,
    load_text,
    menus,
    moves,
    replay,
    saved,
    seeds_drawn,
    settle,
    sow,
    visit,
)
from playwright.sync_api import expect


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
