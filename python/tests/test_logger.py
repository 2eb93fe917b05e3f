"""Another learner's run folder."""

import re
from urllib.parse import unquote

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import oware


def first(_, masks):
    return masks.argmax(1)


def learn(folder, seed=0):
    config = {"lr": 3e-4, "seed": seed, "net": {"width": np.int64(64), "kind": None}}
    log = oware.Logger(folder, rules="abapa", config=config, rating_games=20)
    for step, player in enumerate([first, None, "minimax:depth=2"], 1):
        log.write(samples=1000 * step, player=player, policy_loss=1 / step, kl=np.float32(step))
    return log


def test_reports_and_tensorboard_draw_it_beside_a_run(tmp_path):
    logs = [learn(tmp_path / f"ppo-{seed}", seed) for seed in range(2)]
    measuring = {"evaluation.games": 0, "evaluation.rating_games": 4, "evaluation.final_games": 0}
    oware.train(tmp_path / "ours", rules="abapa", iterations=3, set=measuring, progress=False)
    page = unquote(oware.report(tmp_path, svg=tmp_path / "charts").read_text())
    assert "Another learner" in page and "net.width" in page and "NaN" not in page
    chart = {name: (tmp_path / f"charts/{name}.svg").read_text() for name in CHARTS}
    assert all("(2 seeds)" in chart[name] for name in CHARTS[:3])
    assert "ours" in chart["rating"] and "device=" not in chart["rating"]
    assert "(2 seeds)" not in chart["draws"]
    assert not re.search(r"Rules: abapa · \d+ simulations", chart["rating"])

    scalars = EventAccumulator(str(logs[0].path)).Reload().Scalars
    assert [one.value for one in scalars("loss/policy")] == pytest.approx([1, 1 / 2, 1 / 3])
    assert [one.value for one in scalars("kl")] == [1, 2, 3]
    lines = oware.Run(logs[0]).metrics
    rated = [line["rating"] for line in lines if "rating" in line]
    assert [one.value for one in scalars("strength/rating")] == pytest.approx(rated)
    assert rated[1] == oware.rate("minimax:depth=2", rules="abapa", games=20, seed=2).elo


CHARTS = ["rating", "policy-loss", "logged-kl", "draws"]


def test_its_clock_stops_while_it_rates(tmp_path, monkeypatch):
    now = [0.0]

    def slow(_, masks):
        now[0] += 100
        return masks.argmax(1)

    monkeypatch.setattr("time.perf_counter", lambda: now[0])
    log = oware.Logger(tmp_path, "abapa", rating_games=2)
    now[0] += 3
    log.write(samples=1, player=slow)
    now[0] += 4
    log.write(samples=2)
    oware.Logger(tmp_path, "abapa", resume=True).write(samples=3, loss=float("nan"))
    lines = oware.Run(tmp_path).metrics
    assert [(line["iteration"], line["seconds"]) for line in lines] == [(1, 3), (2, 7), (3, 7)]
    assert lines[-1]["values"] == {"loss": None}


def test_no_run_is_overwritten_and_bad_values_add_no_line(tmp_path):
    log = learn(tmp_path / "theirs")
    run = oware.train(tmp_path / "ours", iterations=1, set={"evaluation.final_games": 0})
    before = [(folder / "metrics.jsonl").read_bytes() for folder in (log.path, run.path)]
    for attempt, problem in [
        (lambda: oware.Logger(log, "abapa"), "resume=True"),
        (lambda: oware.Logger(log, "abapa", {"lr": 1}, resume=True), "can't change"),
        (lambda: oware.Logger(run, "oware", resume=True), "already holds a run"),
        (lambda: oware.train(log, iterations=1, resume=True), "can't resume"),
        (lambda: log.write(samples=-1), "totals"),
        (lambda: log.write(samples=1, loss=np.ones(3)), "one number"),
        (lambda: log.write(samples=1, **{"../up": 1}), "letters, digits"),
    ]:
        with pytest.raises(oware.OwareError, match=problem):
            attempt()
    assert before == [(folder / "metrics.jsonl").read_bytes() for folder in (log.path, run.path)]
