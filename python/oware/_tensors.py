"""Other libraries' tensors, and a checkpoint's as layers. See `docs/reference/formats.md`."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware._types import PITS
from oware.errors import CheckpointError

Floats = NDArray[np.float32]
INPUTS = (14, 364, 384, 674)
"""By version."""
VALUE_HEADS = {"policy": PITS, "value": 1, "margin": 1}
SPREAD_HEADS = {"policy": PITS, "sharpness": 1, "gain": 1}
_WRAPPERS = re.compile(r"\b(_orig_mod|module)\.")
"""What `torch.compile` and PyTorch's parallel modules add to a name."""


def on_host(array: Any) -> Any:
    """NumPy refuses a PyTorch tensor that has a gradient, is on a GPU, or is in bfloat16."""
    if not hasattr(array, "detach"):
        return array
    array = array.detach().cpu()
    return array.float() if array.is_floating_point() else array


def read_layers(
    tensors: Mapping[str, ArrayLike],
) -> tuple[list[int], int, int, list[tuple[Floats, Floats]]]:
    """The hidden widths, the blocks, the version, and each layer's flat weight and bias."""
    left = {
        _WRAPPERS.sub("", name): np.asarray(on_host(tensor), np.float32)
        for name, tensor in tensors.items()
    }

    def take(name: str, *shape: int) -> Floats:
        if name not in left or left[name].shape != shape:
            raise CheckpointError(f"there must be a tensor `{name}` of shape {shape}")
        return left.pop(name)

    def layer(modules: Mapping[str, int], inputs: int) -> tuple[Floats, Floats]:
        weights = [take(f"{name}.weight", outputs, inputs) for name, outputs in modules.items()]
        biases = [take(f"{name}.bias", outputs) for name, outputs in modules.items()]
        return np.vstack(weights).T.ravel(), np.hstack(biases)

    hidden: list[int] = []
    has_spread = any(name.startswith(("sharpness.", "gain.")) for name in left)
    usual, other = (2, 3) if has_spread else (1, 0)
    version = other if np.shape(left.get("hidden.0.weight", ()))[1:] == (INPUTS[other],) else usual
    layers, width, blocks = [], INPUTS[version], 0
    while f"hidden.{len(hidden)}.bias" in left:
        name = f"hidden.{len(hidden)}"
        hidden.append(left[f"{name}.bias"].size)
        layers.append(layer({name: hidden[-1]}, width))
        width = hidden[-1]
    if not hidden:
        raise CheckpointError("there must be tensors named `hidden.0.weight` and `hidden.0.bias`")
    while f"blocks.{blocks}.0.bias" in left:
        layers += [layer({f"blocks.{blocks}.{half}": width}, width) for half in (0, 1)]
        blocks += 1
    layers.append(layer(SPREAD_HEADS if has_spread else VALUE_HEADS, width))
    if left:
        raise CheckpointError(f"a network has no place for the tensor `{min(left)}`")
    return hidden, blocks, version, layers
