"""The installed package as a whole, its examples and its docs."""

import importlib.metadata
import json
import pickle
import re
import subprocess
import sys
import time

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import oware


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)


def test_it_is_the_installed_wheel_and_needs_only_numpy():
    assert "site-packages" in oware.__file__ and "abi3" in oware._native.__file__
    required = [line for line in importlib.metadata.requires("oware") if "extra" not in line]
    assert [re.split("[ >]", line)[0] for line in required] == ["numpy"]


@pytest.mark.parametrize(
    ("extra", "library"),
    [
        ("gymnasium", "gymnasium"),
        ("pettingzoo", "pettingzoo"),
        ("ray", "ray"),
        ("sb3", "stable_baselines3"),
    ],
)
def test_a_missing_extra_is_named(extra, library):
    script = f"import sys; sys.modules['{library}'] = None; import oware; oware.{extra}.train"
    message = python("-c", script).stderr.splitlines()[-1]
    assert "MissingExtraError" in message and library in message and f"[{extra}]" in message


def test_the_examples_run(root):
    examples = root / "python/examples"
    assert "South won" in python(examples / "random_play.py", check=True).stdout
    assert "VecEnv(65536)" in python(examples / "benchmark.py", "--seconds=0", check=True).stdout


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "python/README.md",
        *(f"docs/guides/{name}.md" for name in ("environments", "agents", "experiments", "exact")),
        *(f"docs/guides/{name}.md" for name in ("any-agent", "onnx")),
        pytest.param("docs/guides/labels.md", marks=pytest.mark.slow),
    ],
)
def test_the_code_in_the_docs_runs(root, page, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (root / page).read_text(), re.DOTALL)
    assert blocks
    result = python("-c", "\n".join(block for block in blocks if "sb3" not in block), cwd=tmp_path)
    assert result.returncode == 0, result.stderr


def test_the_tutorial_runs(root, tmp_path):
    page = (root / "docs/start/tutorial.md").read_text()
    commands = re.findall(r"^oware ((?:train|eval|rate) .*)", page, re.MULTILINE)
    assert len(commands) == 3
    for command in commands:
        python("-m", "oware", *command.split(), cwd=tmp_path, check=True)
    script = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    printed = python("-c", script, cwd=tmp_path, check=True).stdout.splitlines()
    # The last line is the network's score, which differs between processors.
    assert len(printed) == 3 and "\n".join(printed[:2]) in page


def test_tensorboard_reads_a_live_run_and_sees_each_step_once_after_a_kill(binary, cli, tmp_path):
    settings = ["network.hidden=16", "selfplay.games=2", "evaluation.final_games=0"]
    train = ["train", "--out", tmp_path, "--resume", *(f"--set={one}" for one in settings)]
    live = EventAccumulator(str(tmp_path), size_guidance={"scalars": 0})
    with subprocess.Popen([binary, *train, "--time=1m"], stderr=subprocess.DEVNULL) as run:
        try:
            while "loss/policy" not in live.Reload().Tags()["scalars"]:
                assert run.poll() is None
                time.sleep(0.1)
            time.sleep(0.5)
        finally:
            run.kill()
    last = live.Reload().Scalars("loss/policy")[-1].step + 50
    cli(*train, f"--iterations={last}")

    lines = [json.loads(line) for line in (tmp_path / "metrics.jsonl").read_text().splitlines()]
    events = EventAccumulator(str(tmp_path), {"scalars": 0}, purge_orphaned_data=False).Reload()
    steps = [event.step for event in events.Scalars("selfplay/game_length")]
    assert steps == sorted(set(steps)) == [line["iteration"] for line in lines]
    assert steps[-1] == last
    values = [event.value for event in events.Scalars("selfplay/game_length")]
    assert values == pytest.approx([line["game_length"] for line in lines])
    assert {"strength/score", "strength/rating", "policy/entropy", "loss/value"} <= set(
        events.Tags()["scalars"]
    )


def test_version_1_pickles_load(root):
    game, env, player, seat = pickle.loads((root / "python/tests/data/v1.pickle").read_bytes())
    assert (game.moves, player.spec, seat.game(0).moves) == ("FfAaB", "minimax:depth=3", "FfAa")
    assert [env.step(env.sample_actions()).terminated[0] for _ in range(7)][-2:] == [False, True]
    assert [seat.step([action]).terminated[0] for action in (1, 2, 3, 4)][-2:] == [False, True]


@pytest.mark.slow
def test_the_size_study_draws_its_four_panels(root, tmp_path):
    printed = python(root / "python/examples/size_study.py", "2e4", cwd=tmp_path, check=True).stdout
    assert printed.count("[128, 128, 128]") == 2
    assert (tmp_path / "size_study.svg").read_text().count('id="axes_') == 4
