"""Links, reloads and the way back."""

import re

import pytest
from driving import (
    counts,
    expect_moves,
    menus,
    moves,
    pick_move,
    replay,
    seeds_drawn,
    serving,
    settle,
    sow,
    visit,
)
from playwright.sync_api import expect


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
