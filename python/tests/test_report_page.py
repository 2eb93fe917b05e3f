"""The report, in headless Chromium."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect


def test_the_report_draws_every_chart_and_offers_it_as_svg(context, cli, tmp_path):
    runs = [tmp_path / "plain", tmp_path / "<img src=x onerror=alert(1)>"]
    for seed, run in enumerate(runs):
        quick = ["--set", "evaluation.final_games=0", "--set", "evaluation.games=4"]
        cli("train", "--out", run, "--seed", seed, "--samples", 5000, *quick)
    cli("report", *runs, "--out", tmp_path / "both.html")
    page = context.new_page()
    page.goto((tmp_path / "both.html").as_uri())
    expect(page.locator("#summary")).to_contain_text(runs[1].name)
    expect(page.locator("#differences tbody th")).to_have_text(["seed"])
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 13 + page.locator("#rating").count() and all(widths)
    with page.expect_download() as download:
        page.click("#strength a")
    assert runs[1].name in "".join(ElementTree.parse(download.value.path()).getroot().itertext())


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_report_fits_a_phone_without_shrinking_its_charts(context, cli, tmp_path, scheme):
    run = tmp_path / ("a-long-name" * 8)
    cli("train", "--out", run, "--samples", 3000, "--set", "evaluation.final_games=0")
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
