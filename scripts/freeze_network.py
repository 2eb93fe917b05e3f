"""Freeze a checkpoint with no residual blocks as a ladder's network: pass CHECKPOINT OUT.

Version 1 of the ladder has the networks that release 0.1.0 shipped. Layer i is `i.weight`, as int16
with a row for each input. The first layer has its bias folded in. Each later one has a float32
`i.bias`, and an `i.scale` that turns its weights into floats. The last gives six policy logits, the
value before its tanh, and the margin in seeds.
"""

import sys

import numpy as np
from safetensors.numpy import load_file, save_file

COUNTS, BUCKETS, SEEDS_PER_MARGIN_UNIT, LARGEST = 14, 26, 16, 32_000


def main() -> None:
    tensors = load_file(sys.argv[1])
    depth = sum(name.startswith("hidden.") for name in tensors) // 2
    if "value.weight" not in tensors:
        sys.exit("a ladder holds version 1 networks: train one with --set network.version=1")
    layers = [
        [tensors[f"hidden.{i}.{part}"].T for part in ("weight", "bias")] for i in range(depth)
    ]
    heads = {"policy": 1, "value": 1, "margin": SEEDS_PER_MARGIN_UNIT}
    layers.append(
        [
            np.concatenate([unit * tensors[f"{head}.{part}"] for head, unit in heads.items()]).T
            for part in ("weight", "bias")
        ]
    )

    rows = layers[0][0].reshape(COUNTS, BUCKETS, -1) + layers[0][1] / COUNTS
    # No board's 14 rows can add up to more than an int16 holds.
    step = abs(rows).max(1).sum(0).max() / LARGEST
    frozen = {"0.weight": (rows / step).round().astype(np.int16, order="C")}
    layers[1][0] = layers[1][0] * step
    for index, (weight, bias) in enumerate(layers[1:], 1):
        scale = abs(weight).max() / LARGEST
        frozen[f"{index}.weight"] = (weight / scale).round().astype(np.int16, order="C")
        frozen[f"{index}.scale"] = np.array([scale], np.float32)
        frozen[f"{index}.bias"] = bias
    save_file(frozen, sys.argv[2], {"ladder": "1"})


if __name__ == "__main__":
    main()
