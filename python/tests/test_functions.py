"""Functions of the whole game as players, and the words that they are given."""

import json
import pickle
import re
import shutil
import subprocess
import sysconfig
import threading

import numpy as np
import pytest

import oware
from oware import Game, Player

RULES = "bantumi"


def first(game):
    return game.legal_actions()[0]


def first_of_batch(_, masks):
    return masks.argmax(1)


def babble(_):
    return "I would rather not"


def figures(result):
    return result.wins, result.draws, result.losses, result.mean_margin


def test_it_sees_whole_games_on_this_thread_and_no_forced_move():
    def meddle(game):
        assert threading.current_thread() is threading.main_thread()
        assert len(game.legal_actions()) > 1 and game == Game(
            RULES, game.start_position, game.moves
        )
        letter = ("ABCDEF", "abcdef")[game.to_move][first(game)]
        game.play(letter)
        return f" {letter}\n"

    player = Player.from_function(meddle, rules=RULES, name="mine")
    result = oware.evaluate(player, "greedy", 40)
    assert (result.player, result.rules, result.illegal_moves) == ("mine", RULES, 0)
    assert figures(result) == figures(oware.evaluate(first_of_batch, "greedy", 40, rules=RULES))
    assert oware.rate(player, games=20).elo == oware.rate(first, games=20, rules=RULES).elo
    same = oware.accuracy(first_of_batch, rules=RULES, positions=300)
    assert oware.accuracy(player, positions=300).accuracy == same.accuracy
    assert oware.grade(Game(RULES, moves="Ab"), player)[0]["best"] == "A"


def test_a_function_must_be_told_its_rules():
    with pytest.raises(oware.SettingError, match="rules"):
        oware.evaluate(Player.from_function(first), "random", 2)
    with pytest.raises(oware.SettingError, match="forfeit"):
        Player.from_function(first, RULES, on_illegal="forfiet")


@pytest.mark.parametrize(
    "answer", [None, "", "AB", "b", "3", "A", 0, 6, -1, True, 1.0, [1], "\ud800"]
)
def test_nonsense_is_an_error_that_quotes_it(answer):
    game = Game(RULES, position="0-4-4-4-4-4-4-4-4-4-4-4-4-0-S")
    with pytest.raises(oware.IllegalMoveError, match=re.escape(f"answered {answer!r} in 0-4-4")):
        Player.from_function(lambda _: answer, RULES).act(game)
    assert Player.from_function(lambda _: answer, RULES, on_illegal="random").act(game) > 0


def test_a_forfeit_loses_the_game_and_is_recorded(tmp_path):
    player = Player.from_function(babble, RULES, "mine", "forfeit")
    result = oware.evaluate(player, "random", 10, save=tmp_path / "games.ogn")
    assert (result.losses, result.illegal_moves, result.truncated_games) == (10, 10, 0)
    assert (result.mean_margin, result.opponent_illegal_moves) == (-48, 0)
    assert result.on_illegal == "forfeit"
    assert "illegal moves: 10 and 0" in str(result)
    for record in oware.read_games(tmp_path / "games.ogn"):
        is_south = record.tags["South"] == "mine"
        assert record.result == ("0-1" if is_south else "1-0")
        assert record.tags["IllegalMoves"] == ("1-0" if is_south else "0-1")
    other_way = oware.evaluate("random", player, 10)
    assert (other_way.wins, other_way.opponent_illegal_moves) == (10, 10)
    marked = oware.accuracy(player, positions=50, mistakes=1)
    assert (marked.accuracy, marked.result_kept, marked.illegal_moves) == (0, 0, 50)
    assert marked.mistakes[0].played == "-"
    with pytest.raises(oware.IllegalMoveError, match="forfeited"):
        player.act(Game(RULES))


def test_random_moves_stand_in_and_every_measurement_counts_them():
    calls = []
    player = Player.from_function(calls.append, RULES, "mine", "random")

    def counted(measure):
        calls.clear()
        return measure(), len(calls)

    result, asked = counted(lambda: oware.evaluate(player, "random", 200))
    assert result.illegal_moves == asked > 2000 and 0.4 < result.score < 0.6
    assert figures(result) == figures(oware.evaluate(player, "random", 200, threads=1))
    rating, asked = counted(lambda: oware.rate(player, games=20))
    assert rating.illegal_moves == asked > 0
    table, asked = counted(lambda: oware.tournament(["random", player, "greedy"], 4))
    assert {one.index: one.illegal_moves for one in table.players} == {0: 0, 1: asked, 2: 0}
    marked, asked = counted(lambda: oware.accuracy(player, positions=40))
    assert marked.illegal_moves == asked == 40 and "Illegal answers from mine: 40" in str(marked)


@pytest.mark.parametrize("failure", [TimeoutError, KeyboardInterrupt])
def test_the_games_so_far_outlive_an_exception(failure, tmp_path):
    def cut_short(measure):
        answers = iter(range(300))

        def flaky(game):
            if next(answers, None) is None:
                raise failure("no answer")
            return first(game)

        with pytest.raises(failure, match="no answer") as caught:
            measure(Player.from_function(flaky, RULES))
        return caught.value.partial

    file = tmp_path / "games.ogn"
    partial = cut_short(lambda player: oware.evaluate(player, "greedy", 200, save=file))
    assert partial.interrupted and 10 < partial.games < 200
    assert partial.games <= len(oware.read_games(file)) <= partial.games + 2
    assert cut_short(oware.rate)[0].games > 10
    assert cut_short(lambda player: oware.tournament([player, "greedy"])).matches[0].games > 10
    assert cut_short(oware.accuracy).positions == 300
    table = oware.solve(tmp_path / "table", rules=RULES, seeds=10, progress=False)
    for asked, expected in [(400, (300, 0)), (300, (300, 0)), (200, (200, 100))]:
        marked = cut_short(
            lambda player, asked=asked: oware.accuracy(player, table, positions=asked)
        )
        assert (marked.games.positions, marked.uniform.positions) == expected
    with pytest.raises(ZeroDivisionError) as caught:
        oware.evaluate(lambda _: 1 / 0, rules=RULES)
    assert caught.value.partial is None


@pytest.mark.parametrize(
    "measure",
    [
        lambda player: oware.evaluate(player, "random", 100_000),
        lambda player: oware.rate(player, precision=0, games=100_000),
        lambda player: oware.tournament([player, "random"], 100_000),
        lambda player: oware.accuracy(player),
    ],
)
def test_progress_is_shown_while_a_slow_function_plays(measure, monkeypatch):
    def stop(_, fraction, line):
        raise InterruptedError(fraction, line)

    def slow(game):
        threading.Event().wait(0.001)
        return first(game)

    monkeypatch.setattr("oware._progress.Progress.update", stop)
    with pytest.raises(InterruptedError) as caught:
        measure(Player.from_function(slow, RULES))
    assert 0 < caught.value.args[0] < 1 and caught.value.args[1]


def test_a_tournament_tells_its_functions_apart():
    lambdas = [lambda _, masks, at=at: (masks * (1 + np.eye(6)[at])).argmax(1) for at in range(3)]
    assert len({one.player for one in oware.tournament(lambdas, 2, rules="abapa").players}) == 3
    named = {
        "a": lambda game, at=0: game.legal_actions()[at],
        "b": first_of_batch,
        "c": "minimax:depth=2",
    }
    table = oware.tournament(named, 10, rules="abapa", anchor="c")
    best = table.players[0]
    assert (best.player, best.spec, best.elo) == ("c", named["c"], 0)
    pairs = {(one.player, one.opponent) for one in table.matches}
    assert pairs == {("a", "b"), ("a", "c"), ("b", "c")} and table.anchor == "c"


def test_it_pickles_and_is_an_environments_opponent():
    player = pickle.loads(pickle.dumps(Player.from_function(first, RULES, "mine")))
    assert (player.spec, player.rules, player.act(Game(RULES))) == ("mine", RULES, 0)
    env = oware.gymnasium.OwareEnv(rules="abapa", opponent=first)
    env.reset(seed=0)
    env.step(2)
    assert env.game.moves == "Ca"


def test_each_rule_set_has_its_own_words():
    texts = {rules: oware.rules_text(rules) for rules in oware.RULES}
    assert len({text.partition("\n")[2] for text in texts.values()}) == 5
    assert [rules for rules, text in texts.items() if "move again" in text] == [RULES]
    assert [rules for rules, text in texts.items() if "captures nothing" in text] == ["abapa"]


def test_a_description_holds_the_position_and_the_legal_moves():
    random = np.random.default_rng(0)
    for rules in oware.RULES:
        game = Game(rules)
        while not game.is_over:
            text = game.describe()
            pits, stores = (
                re.findall(rf"\b{name} has (\d+)", text) for name in ("[A-Fa-f]", "store")
            )
            side, legal = re.search(r"(\w)\w+ is to move. The legal moves: (.*)\.", text).groups()
            assert "-".join([*pits, *stores, side]) == game.position
            assert [
                "abcdef".index(one) for one in legal.lower().split(", ")
            ] == game.legal_actions()
            game.play(random.choice(game.legal_actions()))
        assert "The game is over" in game.describe()
    cycle = Game("abapa", "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S", "FfAaBbCcDdE")
    assert "by repetition: e." in cycle.describe()


AGENTS = """
import pathlib, oware
pathlib.Path("imported").touch()
def policy(observations, masks): return masks.argmax(1)
def whole(game): return game.legal_actions()[0]
player = oware.Player.from_function(lambda game: "?", "bantumi", "mine", "forfeit")
def broken(game): return {}[3]
number = 3
"""


@pytest.fixture
def command(tmp_path):
    """The installed command, beside a module that leaves a mark when it is imported."""
    (tmp_path / "agents.py").write_text(AGENTS)
    installed = shutil.which("oware", path=sysconfig.get_path("scripts"))

    def run(*arguments, program=installed):
        return subprocess.run([program, *arguments], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_command_imports_a_player(command, binary):
    def rate(spec, *arguments):
        return json.loads(command("rate", spec, "--games=20", "--json", *arguments).stdout)

    expected = oware.rate(first, rules="abapa", games=20).elo
    for spec in ("python:agents:policy", "python:agents:whole"):
        (rating,) = rate(spec, "--rules=abapa")["ratings"]
        assert (rating["player"], rating["elo"]) == (spec, expected)
    assert rate("python:agents:player")["rules"] == RULES
    printed = command("eval", "greedy", "--vs=python:agents:player", "--games=4").stdout
    assert "Illegal answers from mine: 4." in printed
    for spec, advice in [
        ("python:agents:policy", "--rules"),
        ("python:agents:broken --rules=abapa", 'agents.py", line 7'),
        ("python:agents:player --rules=abapa", "readied for bantumi"),
        ("python:agents", "python:module:attribute"),
        ("python:agents.py:policy", "without `.py`"),
        ("python:agents:absent", "has no `absent`"),
        ("python:agents:number", "name a Player"),
    ]:
        assert advice in command("rate", *spec.split()).stderr
    anchored = "greedy", "python:agents:player", "--anchor=python:agents:player", "--games=2"
    assert "relative to mine" in command("tournament", *anchored).stdout
    assert "python -m oware" in command("rate", "python:agents:player", program=binary).stderr


@pytest.mark.parametrize("spec", ["python:agents:policy", "uci:cmd=touch imported"])
def test_nothing_in_someone_elses_files_runs_a_program(command, spec, tmp_path):
    quiet = {"evaluation.share": 0, "evaluation.final_games": 0, "network.hidden": [8]}
    run = oware.train(tmp_path / "run", iterations=1, set=quiet, progress=False)
    config = run.path / "config.toml"
    config.write_text(re.sub("opponent = .*", f'opponent = "{spec}"', config.read_text()))
    (tmp_path / "game.ogn").write_text(f'[South "{spec}"]\n[North "{spec}"]\n\n1. A a *\n')
    for arguments in [
        ("rate", "run", "--games=2"),
        ("eval", "run", "--vs=random", "--games=2"),
        ("report", "run"),
        ("export", "run", "--onnx=run.onnx"),
        ("train", "--init=run", "--iterations=1", *(f"--set={k}={v}" for k, v in quiet.items())),
        ("replay", "game.ogn"),
        ("analyze", "greedy", "--record=game.ogn"),
    ]:
        assert command(*arguments).returncode == 0, arguments
    resume = "train", "--out=run", "--resume", "--iterations=2"
    assert "runs a program" in command(*resume).stderr
    (tmp_path / spec).mkdir()
    assert "checkpoint" in command("rate", spec).stderr
    assert not (tmp_path / "imported").exists()
    command(*resume, "--set=evaluation.opponent=python:agents:whole")
    assert (tmp_path / "imported").exists()
