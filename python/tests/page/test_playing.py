"""Playing a game."""

import re

import pytest
from driving import (
    counts,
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


def test_a_key_in_a_menu_stays_there(context, url):
    page = visit(context, url)
    page.focus("#rules")
    page.keyboard.press("b")
    expect(page).to_have_url(re.compile("bantumi"))
    settle(page)
    assert moves(page) == ""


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


def test_the_networks_figures_are_dimmed_while_they_are_another_positions(context, url):
    page = visit(context, url)
    page.click("#think")
    expect(page.locator("#verdict")).to_contain_text("For you")
    page.select_option("#pace", "slow")
    page.click("#pit-F")
    # Until the sowing starts, the figures are still those of the position shown.
    page.locator(".hand").wait_for(state="attached")
    assert page.text_content("#verdict") == "Thinking…"
    assert page.locator("#options").evaluate("rows => getComputedStyle(rows).opacity") == "0.25"
    page.reload()
    settle(page)
    assert page.input_value("#pace") == "520"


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
