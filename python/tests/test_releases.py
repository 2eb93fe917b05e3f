"""The pickles of earlier releases go on as they would have. See tests/releases."""

import json
import pickle
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
RELEASES = sorted((ROOT / "tests/releases").glob("*.*.*"))
PIN = runpy.run_path(str(ROOT / "scripts/pin_release.py"))


@pytest.mark.usefixtures("sb3")
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_pickled_object_goes_on_as_it_would_have(release, monkeypatch):
    monkeypatch.chdir(release)
    found = PIN["use"](pickle.loads(Path("objects.pickle").read_bytes()))
    assert found == json.loads(Path("objects.json").read_text())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_seed_gives_the_same_gymnasium_games(release):
    for options, expected in json.loads((release / "gymnasium.json").read_text()).items():
        assert PIN["seeded_games"](json.loads(options)) == expected, options
