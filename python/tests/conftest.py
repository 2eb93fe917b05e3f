import importlib
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import ModuleType
from unittest.mock import MagicMock

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    path = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "oware"
    assert path.exists(), "run `cargo build --release` first"
    return path


@pytest.fixture(scope="session")
def cli(binary):
    def run(*arguments):
        return subprocess.run(
            [binary, *map(str, arguments)], check=True, capture_output=True, text=True
        ).stdout

    return run


@pytest.fixture(scope="module")
def sb3():
    """Without PyTorch, load only the library's vec_env package, which never calls it."""
    with pytest.MonkeyPatch.context() as patch:
        if importlib.util.find_spec("torch") is None:
            package = ModuleType("stable_baselines3")
            package.__path__ = importlib.util.find_spec(
                "stable_baselines3"
            ).submodule_search_locations
            package.__version__ = "without torch"
            patch.setitem(sys.modules, "stable_baselines3", package)
            for name in (
                "torch",
                "stable_baselines3.common.utils",
                "stable_baselines3.common.preprocessing",
            ):
                patch.setitem(sys.modules, name, MagicMock())
        yield importlib.import_module("stable_baselines3.common.vec_env")


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OWARE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def ctrl_c():
    # A shell's background job starts with SIGINT ignored, and a test of Ctrl-C would never end.
    # Child processes get the default back too, since a handler is not inherited.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """The Firefox at $FIREFOX if that is set, and otherwise Chromium. It saves to `.downloads`."""
    expect.set_options(timeout=30_000)
    downloads = tmp_path_factory.mktemp("downloads")
    with sync_playwright() as playwright:
        if path := os.environ.get("FIREFOX"):
            # This channel drives an ordinary Firefox, which takes these only as preferences.
            preferences = {
                "ui.prefersReducedMotion": 1,
                "browser.download.folderList": 2,
                "browser.download.dir": str(downloads),
            }
            kind = playwright.firefox
            options = {"channel": "moz-firefox", "firefox_user_prefs": preferences}
        else:
            path = os.environ.get("CHROMIUM") or shutil.which("chromium")
            kind, options = playwright.chromium, {"args": ["--disable-quic"]}
        browser = kind.launch(executable_path=path, downloads_path=downloads, **options)
        browser.downloads = downloads
        yield browser


@pytest.fixture
def context(browser):
    """A browser profile in which a script error, a dialog or an outside request fails the test."""
    faults = []
    own = ("http://127.0.0.1:", "data:", "blob:", "file:")
    with browser.new_context(reduced_motion="reduce") as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        yield context
    assert not faults
