"""Networks for use without oware."""

from __future__ import annotations

import os
from pathlib import Path

from oware._network import Network
from oware._types import StrPath


def export(network: Network | StrPath, *, onnx: StrPath) -> Path:
    """Write a `Network`, a checkpoint or a run as an ONNX graph, and return the file's path.

    The graph takes `observation`, (N, 14) float32 counts, and `action_mask`, (N, 6) bool. It gives
    the `policy`, `value` and `margin` of `Network.predict`. It replaces only an earlier export.
    """
    loaded = network if isinstance(network, Network) else Network.load(network)
    loaded._native.export(os.fspath(onnx))
    return Path(onnx)
