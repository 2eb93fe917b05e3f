"""Grids of runs."""

import statistics

import pytest

import oware

QUIET = {"evaluation.share": 0, "evaluation.final_games": 4, "evaluation.simulations": 2}
SMALL = {**QUIET, "selfplay.games": 2, "network.hidden": [8]}


def test_it_resumes_and_a_failed_run_does_not_end_the_rest(tmp_path):
    options = {"iterations": 3, "set": SMALL, "rules": "abapa"}
    with pytest.warns(RuntimeWarning, match="failed"):
        first = oware.sweep(tmp_path, {"learner.learning_rate": [1e9, 0.01]}, seeds=1, **options)
    assert len(first.runs) == len(first.failures) == 1
    assert "failed" in repr(first)
    written = (first.runs[0].path / "latest.safetensors").stat().st_mtime_ns

    result = oware.sweep(tmp_path, {"learner.learning_rate": [0.01, 0.001]}, seeds=2, **options)
    assert (result.runs[0].path / "latest.safetensors").stat().st_mtime_ns == written
    cells = [(row["learner.learning_rate"], row["seed"]) for row in result.rows]
    assert cells == [(0.01, 0), (0.01, 1), (0.001, 0), (0.001, 1)]
    assert [row["elo"] for row in result.rows] == [run.rating.elo for run in result.runs]
    low, high = result.means[0]["elo_interval"]
    elos = [row["elo"] for row in result.rows[:2]]
    assert (low + high) / 2 == pytest.approx(statistics.mean(elos))
    assert high - low >= 12.7 * abs(elos[0] - elos[1])
    assert 'id="rating-by-learner-learning-rate"' in (tmp_path / "report.html").read_text()

    changed = {**options, "set": {**SMALL, "replay.reuse": 1}}
    with pytest.raises(oware.SettingError, match=r"replay\.reuse can't change"):
        oware.sweep(tmp_path, {"learner.learning_rate": [0.01]}, **changed)


def test_it_holds_one_preset_across_budgets(tmp_path):
    quiet = {"evaluation.share": 0, "evaluation.final_games": 0}
    result = oware.sweep(tmp_path, {"time": ["10ms", "5s"]}, seeds=1, set=quiet)
    assert [run.config["preset"] for run in result.runs] == ["sprint", "sprint"]
    assert oware.report(result) == tmp_path / "report.html"


@pytest.mark.parametrize(
    ("grid", "options", "cause"),
    [
        ({"network.hiden": [[8]]}, {}, "did you mean `network.hidden`"),
        ({"selfplay.lambda": [0.5, 2]}, {}, "from 0 to 1"),
        ({"evaluation.opponent": ["random", "minmax"]}, {}, "minimax"),
        ({"config": ["quick", "alfazero"]}, {}, "did you mean `alphazero`"),
        ({"replay.reuse": [1, 1.0]}, {}, "2 times"),
        ({"replay.reuse": []}, {}, "at least one"),
        ({"rules": "abapa"}, {}, "needs a list"),
        ({"rules": ["abapa"]}, {"rules": "oware"}, "both swept and fixed"),
        ({"seed": [1]}, {}, "seeds="),
        ({"replay.reuse": range(1, 10**9)}, {}, "at most 500"),
        ({}, {"seeds": 0}, "at least one"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run_starts(tmp_path, grid, options, cause):
    with pytest.raises(oware.SettingError, match=cause):
        oware.sweep(tmp_path / "sweep", grid, iterations=1, **options)
    assert not (tmp_path / "sweep").exists()
