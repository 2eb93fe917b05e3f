"""Training and measuring from Python, held to the commands."""

import json
import os
import pickle
import pty
import signal
import subprocess
import sys
import sysconfig

import numpy as np
import pytest

import oware

TINY = {
    "network": {"hidden": (32, 16)},
    "selfplay.games": np.int64(4),
    "evaluation.opponent": "minimax:depth=2",
    "evaluation.games": 2,
    "evaluation.rating_games": 4,
    "evaluation.simulations": 4,
    "evaluation.every_samples": 2000,
    "evaluation.final_games": 40,
    "output.keep_checkpoints": 3,
}
COMMAND = os.path.join(sysconfig.get_path("scripts"), "oware")


def untimed(value):
    if isinstance(value, list):
        return [untimed(item) for item in value]
    if isinstance(value, dict):
        return {key: untimed(item) for key, item in value.items() if "ms_per_move" not in key}
    return value


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    seen, path = [], tmp_path_factory.mktemp("runs") / "a"
    run = oware.train(path, rules="abapa", samples=6000, seed=2, set=TINY, callback=seen.append)
    return run, seen


@pytest.fixture
def run(trained):
    return trained[0]


def test_a_run_is_that_of_the_command(trained, cli, tmp_path):
    run, seen = trained
    cli("train", "--config", run.path / "config.toml", "--out", tmp_path)
    other = oware.Run.load(tmp_path)
    assert run.network.sha256 == other.network.sha256
    assert (run.config, run.rating.elo) == (other.config, other.rating.elo)
    assert run.config.get("network.hidden") == run.config["network"]["hidden"] == [32, 16]
    log = (run.path / "metrics.jsonl").read_text().splitlines()
    assert seen == run.metrics == [json.loads(line) for line in log]

    def points(one):
        return [(line["samples"], line["rating"]) for line in one.metrics if "rating" in line]

    assert points(run) == points(other) and [at // 2000 for at, _ in points(run)] == [1, 2, 3]
    assert len(run.checkpoints) == 4 and (run.path / "report.html").exists()
    assert pickle.loads(pickle.dumps(run)).rating == run.rating


def test_each_measurement_is_that_of_its_command(run, cli, tmp_path):
    table = oware.solve(tmp_path / "8.table", rules="abapa", seeds=8)
    games = tmp_path / "games.ogn"
    for found, command in [
        (
            oware.rate([run, "greedy"], checkpoints="all", simulations=4, games=40, seed=1),
            f"rate {run.path} greedy --checkpoints all --simulations 4 --games 40 --seed 1",
        ),
        (oware.exploit("minimax:depth=3", width=2), "exploit minimax:depth=3 --width 2"),
        (
            oware.tournament(
                ["random", "greedy", "mcts:sims=9"], 6, anchor="greedy", gauntlet=True
            ),
            "tournament random greedy mcts:sims=9 --games 6 --anchor greedy --gauntlet",
        ),
        (
            oware.accuracy("greedy", table, positions=20, mistakes=2),
            f"accuracy greedy --table {os.fspath(table)} --positions 20 --mistakes 2",
        ),
        (
            oware.evaluate("greedy", "random", 400, sprt=(0, 50), balanced=True, save=games),
            "eval greedy --vs random --games 400 --sprt=0,50 --balanced",
        ),
    ]:
        printed = json.loads(cli(*command.split(), "--json"))
        assert untimed(found.to_dict()) == untimed(printed)
        assert all(hasattr(found, field) for field in printed)
    assert found.sprt.decision == "better" and found.games < 400
    records = oware.read_games(games)
    assert [one.to_dict() for one in records] == json.loads(cli("replay", games, "--json"))["games"]
    assert len(records) == found.games and records[0].game.margin == records[0].margin


def test_ratings_have_their_checkpoints_stage(run):
    ratings = oware.rate(run, checkpoints="all", simulations=0, games=8)
    assert [one.samples // 2000 for one in ratings] == [0, 1, 2, 3]
    assert ratings.elo == ratings[-1].elo and ratings[0].rungs[0].games > 0
    assert (oware.rate("random").elo, oware.rate("random").ratings[0].samples) == (0, None)


def test_a_model_can_be_rated_exploited_and_entered():
    def uniform(_observations, masks):
        return masks / masks.sum(1, keepdims=True), np.zeros(len(masks))

    model = oware.Player.from_evaluator(uniform, "bantumi", 6)
    assert oware.rate(model, games=40).elo > oware.rate("random", rules="bantumi").elo
    table = oware.tournament([lambda _, masks: masks.argmax(1), model], 4, anchor=model)
    assert (
        table.rules == "bantumi" and table.anchor.startswith("python:") and table.matches[0].games
    )
    assert all(seat.margin < 0 for seat in oware.exploit(model, width=1).seats)


@pytest.mark.parametrize("spec", ["mcts:sims=30", "mcts:sims=30,reuse=true", "net:sims=8"])
def test_an_exploit_replays_against_the_player(spec, tmp_path):
    found = oware.exploit(spec, width=2, rules="bantumi", seed=5)
    for seat, worst in enumerate(found.seats):
        game, player = oware.Game("bantumi"), oware.Player(spec, seed=5)
        for letter in worst.moves:
            game.play(player.act(game) if game.to_move == seat else letter)
        assert (game.moves, game.margin * (-1) ** seat) == (worst.moves, worst.margin)
    (tmp_path / "found.ogn").write_text(str(found))
    assert [one.moves for one in oware.read_games(tmp_path / "found.ogn")] == [
        worst.moves for worst in found.seats
    ]


@pytest.mark.parametrize("how", ["signal", "exception", "false"])
def test_a_stopped_run_is_saved_and_resumes_to_the_same_weights(run, tmp_path, how):
    def callback(metrics):
        if metrics["iteration"] == 5:
            if how == "signal":
                signal.raise_signal(signal.SIGINT)
            return False if how == "false" else 1 / 0

    def start():
        oware.train(tmp_path, config=run.path / "config.toml", callback=callback)

    if how == "false":
        start()
    else:
        with pytest.raises(KeyboardInterrupt if how == "signal" else ZeroDivisionError):
            start()
    stopped = oware.Run.load(tmp_path)
    assert (stopped.network.training["iterations"], stopped.rating) == (5, None)
    assert oware.train(tmp_path, resume=True).network.sha256 == run.network.sha256


def test_mistakes_are_named_in_pythons_terms(run, tmp_path):
    for call, error, message in [
        (lambda: oware.train(run), oware.RunError, "resume=True"),
        (lambda: oware.train(tmp_path, set={"learner.batch": 1}), oware.SettingError, "batch_size"),
        (lambda: oware.train(tmp_path, time=1, samples=9), oware.SettingError, "not both"),
        (lambda: oware.train(resume=True), oware.SettingError, "folder"),
        (lambda: oware.Run.load(tmp_path), oware.RunError, "not a run"),
        (lambda: oware.rate(run, checkpoints=0), oware.SettingError, "`all`"),
        (lambda: oware.rate([]), oware.SettingError, "nobody"),
        (lambda: oware.exploit("net", width=0), oware.SettingError, "width"),
        (lambda: oware.tournament(["net"]), oware.SettingError, "2 to 200"),
        (lambda: oware.evaluate("net", sprt=(5, 1)), oware.SettingError, "rising"),
        (lambda: oware.report(run, x="epochs"), oware.SettingError, "samples"),
        (lambda: oware.read_games(run.path / "config.toml"), oware.RecordError, "config.toml"),
        (lambda: oware.read_games(tmp_path / "absent"), FileNotFoundError, "absent"),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert not list(tmp_path.iterdir())


def test_a_terminal_gets_a_live_line(tmp_path):
    quiet = {"evaluation.share": 0, "evaluation.final_games": 0}
    script = f"import oware; oware.train({str(tmp_path)!r}, time=1, set={quiet})"
    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-c", script], stderr=terminal, check=True)
    os.write(terminal, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(screen, 4096)
    assert shown.count(b" games | ") > 1 and shown.count(b"\n") == 2


def test_the_package_installs_the_command(tmp_path):
    assert oware.__version__ in subprocess.check_output([COMMAND, "--version"], text=True)
    train = [COMMAND, "train", "--out", tmp_path]
    with subprocess.Popen(train, stderr=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=30)
    assert process.returncode == 130 and b"--resume" in output and b"Traceback" not in errors


def test_a_build_without_the_trainer_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(oware._native, "HAS_TRAINER", False)
    with pytest.raises(oware.MissingExtraError, match="pip install"):
        oware.train()


def test_the_comparison_example_draws_its_figure(root, tmp_path):
    example = root / "python/examples/compare_settings.py"
    subprocess.run([sys.executable, example, "1"], cwd=tmp_path, check=True)
    assert (tmp_path / "compare_settings.png").stat().st_size > 10_000


def test_a_network_in_memory_is_named_and_does_not_silently_set_a_files_rules(run):
    network = oware.Network.shipped("bantumi")
    with pytest.raises(oware.PlayerError, match=r"is for bantumi but .* is for abapa.*rules="):
        oware.rate([network, run])
    ratings = oware.rate([network, run], simulations=0, games=2, rules="abapa")
    assert ratings[0].player == f"network-{network.sha256[:8]}:sims=0,reuse=false"
    assert oware.Player.from_evaluator(network, name="mine").spec == "mine:sims=100,reuse=false"
