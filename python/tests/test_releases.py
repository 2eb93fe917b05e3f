"""The pickles of earlier releases go on as they would have. See tests/releases."""

import copy
import json
import pickle
import runpy
from pathlib import Path

import pytest

import oware

ROOT = Path(__file__).resolve().parents[2]
RELEASES = sorted((ROOT / "tests/releases").glob("*.*.*"))
PIN = runpy.run_path(str(ROOT / "scripts/pin_release.py"))


@pytest.mark.usefixtures("sb3")
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_pickled_object_goes_on_as_it_would_have(release, monkeypatch):
    monkeypatch.chdir(release)
    found = PIN["use"](pickle.loads(Path("objects.pickle").read_bytes()))
    expected = json.loads(Path("objects.json").read_text())
    if release.name == "0.2.0":
        # These two hold plain `net`, which is whichever network is shipped now.
        expected["players"]["net:sims=9"] = PIN["self_play"](oware.Player("net:sims=9", seed=1))
        league = pickle.loads(Path("objects.pickle").read_bytes())["leagues"]
        expected["leagues"] = PIN["play_on"](copy.deepcopy(league), 10)
    assert found == expected


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_seed_gives_the_same_gymnasium_games(release):
    for options, expected in json.loads((release / "gymnasium.json").read_text()).items():
        assert PIN["seeded_games"](json.loads(options)) == expected, options
