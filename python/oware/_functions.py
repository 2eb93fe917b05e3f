"""Users' policies and evaluators, in the form in which the native module calls them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from oware._native import Game
from oware._network import Network, Prediction
from oware._tensors import on_host
from oware._types import PITS, Flags, Observations
from oware.errors import SettingError

Evaluator: TypeAlias = Callable[[Observations, Flags], Prediction | Sequence[ArrayLike]]
"""`evaluator(observations, masks)`, on a batch: a `Prediction`, or `(policy, value, margin)`.

The policy is (N, 6) probabilities, the value (N,) from -1 to 1, and the margin (N,) in seeds. The
margin may be left out. Each may be a NumPy, PyTorch or JAX array.
"""


GameFunction: TypeAlias = Callable[[Game], object]
"""`function(game)`, which answers with an action or a letter."""


class Function(NamedTuple):
    """A function whose answers are plain arrays, with the name that results give it."""

    name: str
    call: Callable[[Observations, Flags], Any]
    one_hot: bool


def as_policy(policy: Callable[..., object], one_hot: bool) -> Function:
    """Wrap a function that gives an action for each board."""

    def call(observations: Observations, masks: Flags) -> Any:
        answer = on_host(policy(observations, masks))
        is_pair = isinstance(answer, tuple | list) and len(answer) > 0 and np.ndim(answer[0]) > 0
        if is_pair or isinstance(answer, Prediction):
            raise SettingError(
                "a policy must return one action for each board, and this returned several arrays: "
                "to play with a (policy, value) function, pass Player.from_evaluator(function)"
            )
        return answer

    return Function(name_of(policy), call, one_hot)


def as_evaluator(evaluator: Evaluator, one_hot: bool) -> Function:
    """Wrap an `Evaluator`. The native module checks the numbers, and this their shapes."""
    if not callable(evaluator):
        raise TypeError(f"an evaluator is a Network or a function, not {evaluator!r}")

    def call(observations: Observations, masks: Flags) -> tuple[NDArray[np.float32], ...]:
        count = len(masks)
        answer = evaluator(observations, masks)
        if isinstance(answer, Prediction):
            answer = (answer.policy, answer.value, answer.margin)
        if not isinstance(answer, Sequence) or len(answer) not in (2, 3):
            raise SettingError(
                "the evaluator must return (policy, value) or (policy, value, margin)"
            )
        policy, value = _part("policy", answer[0], count, PITS), _part("value", answer[1], count)
        margin = _part("margin", answer[2], count) if answer[2:] else np.zeros_like(value)
        return policy, value, margin

    return Function(name_of(evaluator), call, one_hot)


def network_of(evaluator: object) -> Network | None:
    """The `Network` that `evaluator` is, or whose `predict` it is."""
    owner = getattr(evaluator, "__self__", evaluator)
    return owner if isinstance(owner, Network) else None


def as_floats(
    what: str, given: ArrayLike, shape: tuple[int, ...], dtype: DTypeLike
) -> NDArray[Any]:
    """What a user's function returned, as a NumPy array of `shape`."""
    try:
        array = np.asarray(on_host(given), dtype, order="C")
    except (TypeError, ValueError) as error:
        raise SettingError(f"{what} is not an array of numbers: {error}") from error
    # `squeeze()` takes the batch's axis too, once that has one row.
    squeezed = shape[1:] if shape[:1] == (1,) else shape
    if array.shape not in (shape, (*shape, 1), squeezed):
        raise SettingError(f"{what} must have shape {shape}, not {array.shape}")
    return array.reshape(shape)


def _part(name: str, part: ArrayLike, *shape: int) -> NDArray[np.float32]:
    return as_floats(f"the evaluator's {name}", part, shape, np.float32)


def takes_game(function: Callable[..., object]) -> bool:
    """Whether it can take one argument, and either calls that `game` or can't be a policy."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return False

    def takes(count: int) -> bool:
        try:
            signature.bind(*[None] * count)
        except TypeError:
            return False
        return True

    return takes(1) and (next(iter(signature.parameters)) == "game" or not takes(2))


def name_of(function: object) -> str:
    return f"python:{getattr(function, '__qualname__', type(function).__qualname__)}"
