"""The page's model, in Node."""

import subprocess
from pathlib import Path

import playwright


def test_the_model_of_the_page_without_a_browser(root):
    node = next(Path(playwright.__file__).parent.glob("driver/node*"))
    tests = sorted(root.glob("crates/oware-web/tests/*.test.js"))
    assert len(tests) >= 3
    subprocess.run([node, "--test", *tests], check=True)
