"""Servers that stop, change or have a table to build."""

import re
import signal
import subprocess

from driving import (
    expect_moves,
    moves,
    port_of,
    process,
    saved,
    serving,
    sow,
    visit,
)
from playwright.sync_api import expect

import oware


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
