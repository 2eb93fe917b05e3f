"""Games that are small enough to list, and the most that can be scored against a policy there."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _native
from oware._functions import as_floats, network_of
from oware._network import Network, Prediction
from oware._player import Player
from oware._progress import Progress
from oware._types import COUNTS, PITS, Flags, Observations, StrPath
from oware.errors import PositionError, SettingError

_BATCH = 65_536
# Half precision adds up only this closely.
_ROUNDING = 1e-2

StochasticPolicy: TypeAlias = Callable[[Observations, Flags], ArrayLike | Prediction]


def states(rules: str, seeds_per_pit: int = 4) -> Observations:
    """(N, 14) every unfinished position that play can reach, once, from the fewest seeds up.

    Only games of one seed a pit are small enough. Any other is refused.
    """
    return _native.States(rules, seeds_per_pit).observations()


@dataclass(frozen=True)
class BestResponse:
    """What `best_response` found."""

    values: tuple[float, float]
    """What the best response scores, from -1 to 1, as South and as North."""
    exploitability: float
    """Their mean, which is 0 for a policy that can't be exploited."""
    player: Player = field(repr=False, compare=False)
    """The best response. It plays each position as it would just after a capture."""


def best_response(
    probabilities: StochasticPolicy | Player | Network | StrPath,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    *,
    quiet_plies: int = 200,
    one_hot: bool = False,
    threads: int = 0,
    progress: bool = True,
) -> BestResponse:
    """Work out exactly the most that anyone can score against a policy, from the start of the game.

    "bantumi" is solved as it stands. Under the other rule sets a repeated position doesn't end the
    game solved here. Instead it ends after `quiet_plies` plies without a capture, and is then
    scored as a repetition is.

    Args:
        probabilities: A function from observations and masks to (N, 6) probabilities, or a
            `Network`. What it gives to illegal moves is shared among the others. A `Player` or a
            spec is asked once in each position, and taken always to play that move; "random" is
            uniform.
        rules: Needed unless the network or the player has its own.
        seeds_per_pit: It must come to 1, as for `states`. The default is a network's own.
        quiet_plies: See above.
        one_hot: Gives a function (N, 364) flags.
        threads: 0 is one for each core.
        progress: Whether to show it, if the work is long.
    """
    if isinstance(probabilities, str | os.PathLike):
        probabilities = Player(probabilities, rules, threads=threads)
    if not callable(probabilities) and not isinstance(probabilities, Network):
        raise TypeError(f"a policy is a function, a Network or a Player, not {probabilities!r}")
    network = network_of(probabilities)
    rules = rules or getattr(network or probabilities, "rules", None)
    if rules is None:
        raise SettingError(
            'nothing says which rule set to solve. Give `rules`, as in rules="oware"'
        )
    if seeds_per_pit is None:
        seeds_per_pit = network.seeds_per_pit if network else 4

    listed = _native.States(rules, seeds_per_pit)
    boards, ask = listed.observations(), _asking(probabilities, rules, one_hot)
    policy = np.empty((len(boards), PITS))
    with Progress(progress) as display:
        for start in range(0, len(boards), _BATCH):
            batch = boards[start : start + _BATCH]
            masks = _native.action_masks(batch, rules)
            policy[start : start + _BATCH] = _tidy(ask(batch.copy(), masks.copy()), batch, masks)
            display.update(start / len(boards), "asking the policy")
    (south, north), actions, values = listed.best_response(policy, quiet_plies, threads)
    response = _Response(boards, actions, values, seeds_per_pit)
    player = Player.from_evaluator(response, rules, simulations=0, name="best-response")
    return BestResponse((south, north), (south + north) / 2, player)


def _asking(
    policy: StochasticPolicy | Player | Network, rules: str, one_hot: bool
) -> StochasticPolicy:
    if isinstance(policy, Network):
        return policy.predict
    if not isinstance(policy, Player):
        return lambda boards, masks: policy(_native.one_hot(boards) if one_hot else boards, masks)
    if policy.spec.partition(":")[0] == "random" and "table=" not in policy.spec:
        return lambda _, masks: masks / masks.sum(1, keepdims=True)
    native = policy._under(_native.Game(rules).rules)
    return lambda boards, masks: np.eye(PITS)[
        native.act_on_observations(boards, masks, policy._seed, 0)
    ]


def _tidy(
    answer: ArrayLike | Prediction, boards: Observations, masks: Flags
) -> NDArray[np.float64]:
    given = answer.policy if isinstance(answer, Prediction) else answer
    policy = as_floats("the policy's answer", given, masks.shape, np.float64)
    legal = np.where(masks, policy, 0)
    total = legal.sum(1, keepdims=True)
    # NaN fails both tests.
    is_usable = (policy >= 0).all(1) & (abs(policy.sum(1) - 1) <= _ROUNDING) & (total[:, 0] > 0)
    if not is_usable.all():
        row = is_usable.argmin()
        raise SettingError(
            f"the policy gave {policy[row]} for {boards[row]}. It must give probabilities, and not "
            "logits: they add up to 1, and some legal move has a share"
        )
    return np.asarray(legal / total)


class _Response:
    """An evaluator that looks each position up."""

    def __init__(
        self,
        boards: Observations,
        actions: NDArray[np.uint8],
        values: NDArray[np.float64],
        seeds_per_pit: int,
    ) -> None:
        keys = _keys(boards)
        order = keys.argsort()
        self._keys, self._actions = keys[order], actions[order]
        self._values, self.seeds_per_pit = values[order].astype(np.float32), seeds_per_pit

    def __call__(self, boards: Observations, _masks: Flags) -> tuple[ArrayLike, ArrayLike]:
        keys = _keys(boards)
        rows = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        is_missing = (self._keys[rows] != keys) | (boards[:, 12:].min(1) < 18)
        if is_missing.any():
            raise PositionError(
                f"this player knows only the 1-seed game, which never has {boards[is_missing][0]}"
            )
        return np.eye(PITS)[self._actions[rows]], self._values[rows]


def _keys(boards: Observations) -> NDArray[np.int64]:
    """Four bits hold any pit of the 1-seed game. The last store follows from the rest."""
    return boards[:, : COUNTS - 1] @ 16 ** np.arange(COUNTS - 1)
