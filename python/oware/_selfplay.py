"""Self-play as NumPy samples, for training a network of your own."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._network import Network, Prediction
from oware._types import PITS, SEEDS, Flags, Observations
from oware.errors import SettingError

Evaluator: TypeAlias = Callable[[Observations, Flags], Prediction | Sequence[ArrayLike]]
"""`evaluator(observations, masks)`, on a batch: a `Prediction`, or `(policy, value, margin)`.

The policy is (N, 6) probabilities, the value (N,) from -1 to 1, and the margin (N,) in seeds. The
margin may be left out.
"""


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """Each searched position that offered a choice, with its targets for the player to move."""

    observation: Observations
    """(N, 14) counts, or with `one_hot` (N, 364) flags."""
    action_mask: Flags
    """(N, 6) the legal actions."""
    policy: NDArray[np.float32]
    """(N, 6) probabilities: the softmax of the moves' searched values."""
    value: NDArray[np.float32]
    """(N,) from -1 to 1: a blend of the position's search with what came later."""
    margin: NDArray[np.float32]
    """(N,) the same for the final margin, in seeds."""
    game: NDArray[np.int64]
    """(N,) which game it is from. A game's samples are together, in order."""
    moves: list[str]
    """The moves of each game, as `Game(rules, moves=...)` takes them."""
    rules: str
    seed: int
    """The seed given, or the one that was drawn."""

    def __len__(self) -> int:
        return len(self.game)

    def __repr__(self) -> str:
        return f"<{len(self)} samples from {len(self.moves)} games>"


def selfplay(
    network: Network | Evaluator | str | os.PathLike[str] | None = None,
    games: int = 100,
    *,
    rules: str | None = None,
    simulations: int = 32,
    seed: int | None = None,
    one_hot: bool = False,
    threads: int = 0,
    concurrent_games: int = 4096,
    c_puct: float = 0.8,
    first_play_reduction: float = 0.15,
    margin_utility: float = 0.04,
    noise_alpha: float = 1.0,
    noise_share: float = 0.1,
    temperature: float = 1.0,
    temperature_plies: int = 10,
    opening_plies: int = 8,
    ply_limit: int = 400,
    policy_temperature: float = 0.05,
    lambda_: float = 0.86,
    **settings: float,
) -> Samples:
    """Play the trainer's self-play games, and return what it would learn from.

    `network` is a `Network`, the path of one, or None for the shipped one. It can also be any
    `Evaluator` function, which gets a leaf from each of up to half of `concurrent_games` at a time,
    on the calling thread, while the other half are searched.

    `rules` defaults to the network's own, else "oware". A `seed` gives the same samples at any
    thread count. `one_hot` applies to the samples and to what a function gets. The other arguments
    are `[selfplay]` keys of a config, with `lambda_` for `lambda`: see `configs/quick.toml`.
    """
    if network is None:
        network = Network.shipped(rules or "oware")
    elif isinstance(network, str | os.PathLike):
        network = Network.load(network)
    elif not (isinstance(network, Network) or callable(network)):
        raise TypeError(f"network must be a Network, a path or a function, not {network!r}")
    if "final_simulations" in settings:
        raise TypeError("final_simulations is for a whole run: give simulations")

    recipe = {
        "games": games,
        "simulations": simulations,
        "concurrent_games": concurrent_games,
        "c_puct": c_puct,
        "first_play_reduction": first_play_reduction,
        "margin_utility": margin_utility,
        "noise_alpha": noise_alpha,
        "noise_share": noise_share,
        "temperature": temperature,
        "temperature_plies": temperature_plies,
        "opening_plies": opening_plies,
        "ply_limit": ply_limit,
        "policy_temperature": policy_temperature,
        "lambda": lambda_,
        **settings,
    }
    request = {"seed": seed, "threads": threads, "one_hot": one_hot, "recipe": recipe}
    if isinstance(network, Network):
        fields = _native.selfplay(network._native, {**request, "rules": rules or network.rules})
    else:
        fields = _native.selfplay(_checked(network), {**request, "rules": rules or "oware"})
    return Samples(*fields)


def _checked(evaluator: Evaluator) -> Callable[[Observations, Flags], NDArray[np.float32]]:
    """`evaluator`, with its answer checked and packed into one (N, 8) array."""

    def call(observations: Observations, masks: Flags) -> NDArray[np.float32]:
        legal, count = masks.copy(), len(masks)
        answer = evaluator(observations, masks)
        if isinstance(answer, Prediction):
            answer = (answer.policy, answer.value, answer.margin)
        if not isinstance(answer, Sequence) or len(answer) not in (2, 3):
            raise SettingError(
                "the evaluator must return (policy, value) or (policy, value, margin)"
            )
        policy = _part("policy", answer[0], (count, PITS), 0, 1) * legal
        value = _part("value", answer[1], (count, 1), -1, 1)
        margin = (
            _part("margin", answer[2], (count, 1), -np.inf, np.inf) if answer[2:] else 0 * value
        )
        # Where all the probability was on illegal moves, the legal ones share it evenly.
        policy += legal * ~policy.any(1, keepdims=True)
        parts = (policy / policy.sum(1, keepdims=True), value, margin.clip(-SEEDS, SEEDS))
        return np.ascontiguousarray(np.hstack(parts), np.float32)

    return call


def _part(
    name: str, part: ArrayLike, shape: tuple[int, int], low: float, high: float
) -> NDArray[np.float32]:
    array = np.asarray(part, np.float32)
    if array.shape != shape and (*array.shape, 1) != shape:
        wanted = shape[:1] if shape[1] == 1 else shape
        raise SettingError(f"the evaluator's {name} must have shape {wanted}, not {array.shape}")
    if not np.isfinite(array).all():
        raise SettingError(f"the evaluator's {name} holds a NaN or an infinity")
    rounding = 1e-3
    if array.min() < -rounding + low or array.max() > high + rounding:
        raise SettingError(f"the evaluator's {name} must be from {low} to {high}, and not logits")
    return array.reshape(shape).clip(low, high)
