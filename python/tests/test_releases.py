"""The programs and pickles of earlier releases keep working. See tests/releases."""

import json
import pickle
import pkgutil
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FIRST = ROOT / "tests/releases/0.1.0"
PIN = runpy.run_path(str(ROOT / "scripts/pin_release.py"))


def stored(name):
    return json.loads((FIRST / name).read_text())


@pytest.mark.usefixtures("sb3")
def test_every_name_is_there_and_takes_the_same_calls():
    today = PIN["python_names"]()
    for path, old in stored("python-names.json").items():
        new = today[path] if path in today else PIN["parameters"](pkgutil.resolve_name(path))
        if old is None:
            continue
        by_place = [one for one in old if one[1].startswith("POSITIONAL")]
        assert new[: len(by_place)] == by_place, path
        assert all(one in new for one in old), path
        added = (one for one in new if one not in old)
        assert all(default or kind.startswith("VAR") for _, kind, default in added), path


def test_every_pickled_object_goes_on_as_it_would_have():
    found = PIN["use"](pickle.loads((FIRST / "objects.pickle").read_bytes()))
    assert found == stored("objects.json")


@pytest.mark.parametrize(("options", "expected"), stored("gymnasium.json").items())
def test_a_seed_gives_the_same_gymnasium_games(options, expected):
    assert PIN["seeded_games"](json.loads(options)) == expected
