"""The layout, on a phone and elsewhere."""

import pytest
from driving import BLUNDER, moves, reviewed, settle, visit
from playwright.sync_api import expect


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


@pytest.mark.parametrize(("width", "height"), [(568, 320), (844, 390), (340, 700)])
def test_a_phone_shows_the_status_and_legible_letters_either_way_up(context, url, width, height):
    page = visit(context, url)
    page.set_viewport_size({"width": width, "height": height})
    status = page.locator("#status").bounding_box()
    assert status["y"] + status["height"] <= height
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    size = "letter => parseFloat(getComputedStyle(letter).fontSize)"
    assert page.locator("#pit-A .label span").evaluate(size) >= 14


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
