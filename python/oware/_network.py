"""Trained networks."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._tensors import read_layers


@dataclass(frozen=True, eq=False)
class Prediction:
    """A network's outputs, for the player to move."""

    policy: NDArray[np.float32]
    """(N, 6) probabilities. Illegal actions have none."""
    value: NDArray[np.float32]
    """(N,) the expected result, from -1 to 1."""
    margin: NDArray[np.float32]
    """(N,) the expected final margin, in seeds."""


class Network:
    """A policy-value network. Get one from `load`, `shipped` or `from_tensors`.

    Attributes:
        rules: The rule set that it learned.
        seeds_per_pit: The size of the game that it learned.
        hidden: The width of each hidden layer.
        blocks: The residual blocks after those.
        version: 0 to 3, which differ in their inputs. 0 and 1 also have other outputs.
        parameters: Its weights and biases.
        flops: The floating-point operations of one dense forward pass: two for each weight.
        sha256: The hash of its weights, as results cite it.
        training: How it was trained: iterations, games, samples, seconds, config and more.
    """

    def __init__(self, native: _native.Network) -> None:
        self._native = native
        description = json.loads(native.describe())
        self.rules: str = description["rules"]
        self.seeds_per_pit: int = description["seeds_per_pit"]
        self.hidden: tuple[int, ...] = tuple(description["hidden"])
        self.blocks: int = description["blocks"]
        self.version: int = description["version"]
        self.parameters: int = description["parameters"]
        self.flops: int = description["flops"]
        self.sha256: str = description["sha256"]
        self.training: dict[str, Any] = description["training"]

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Network:
        """Load a checkpoint file, or the latest checkpoint of a run folder."""
        return cls(_native.Network.load(os.fspath(path)))

    @classmethod
    def shipped(cls, rules: str = "oware") -> Network:
        """The network that comes with the package for a rule set."""
        return cls(_native.Network.shipped(rules))

    @classmethod
    def from_bytes(cls, data: bytes) -> Network:
        """Read the contents of a checkpoint file."""
        return cls(_native.Network(data))

    @classmethod
    def from_tensors(
        cls, tensors: Mapping[str, ArrayLike], rules: str, *, seeds_per_pit: int = 4
    ) -> Network:
        """A network trained elsewhere, from a `state_dict` with the names of a checkpoint.

        `examples/to_pytorch.py` has such a module. The tensors' names and shapes say which
        version it is. `rules` and `seeds_per_pit` are the game that it learned.
        """
        return cls(_native.Network.from_layers(rules, seeds_per_pit, *read_layers(tensors)))

    def to_bytes(self) -> bytes:
        """The contents of its checkpoint file, which is in the safetensors format."""
        return self._native.to_bytes()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as a checkpoint file."""
        self._native.save(os.fspath(path))

    def encode(self, observations: ArrayLike) -> NDArray[np.uint8]:
        """What its first layer takes: by its version, the 14 counts, or 364, 384 or 674 flags."""
        return self._native.encode(observations)

    def predict(self, observations: ArrayLike, masks: ArrayLike) -> Prediction:
        """Evaluate a batch of observations, as counts or one-hot, with their action masks.

        The outputs have the same leading shape, which is none for a single observation.
        """
        return Prediction(*self._native.predict(observations, masks))

    def __reduce__(self) -> tuple[Any, ...]:
        return Network.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        blocks = f"+{self.blocks}" if self.blocks else ""
        return f"<Network {self.hidden}{blocks} for {self.rules}, weights {self.sha256[:16]}>"
