"""Self-play as NumPy samples, for training a network of your own."""

from __future__ import annotations

import os
import secrets
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from oware import _native
from oware._functions import Evaluator, as_evaluator
from oware._imitation import imitate
from oware._network import Network
from oware._player import Player
from oware._types import Flags, Observations
from oware.errors import SettingError

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _unknown() -> NDArray[Any]:
    return np.empty(0)


@dataclass(frozen=True, eq=False, repr=False)
class Samples:
    """Each position that was searched, with its targets for the player to move.

    A replay buffer knows nothing of games, so there `game`, `moves` and `action` to `truncated`
    are empty.
    """

    observation: Observations
    """(N, 14) counts, or with `one_hot` (N, 364) flags."""
    action_mask: Flags
    """(N, 6) the legal actions."""
    policy: NDArray[np.float32]
    """(N, 6) probabilities: the softmax of the moves' searched values, or their visits."""
    value: NDArray[np.float32]
    """(N,) from -1 to 1: a blend of the position's search with what came later."""
    margin: NDArray[np.float32]
    """(N,) the same for the final margin, in seeds."""
    game: NDArray[np.int64]
    """(N,) which game it is from. A game's samples are together, in order."""
    moves: list[str]
    """The moves of each game, as `Game(rules, moves=..., seeds_per_pit=...)` takes them."""
    rules: str
    seed: int
    """The seed given, or the one that was drawn."""
    action: NDArray[np.int64] = field(default_factory=_unknown)
    """(N,) the move that was played."""
    ply: NDArray[np.int64] = field(default_factory=_unknown)
    """(N,) the moves before it in its game."""
    player: NDArray[np.uint8] = field(default_factory=_unknown)
    """(N,) who played it; 0 is South."""
    visits: NDArray[np.int64] = field(default_factory=_unknown)
    """(N, 6) the simulations through each move. One that is proven worse than another has none."""
    outcome: NDArray[np.float32] = field(default_factory=_unknown)
    """(N,) the game's result for that player: +1, 0 or -1."""
    truncated: Flags = field(default_factory=_unknown)
    """(N,) whether the game reached `ply_limit`. Its outcome is then by own rows, as in a match."""
    seeds_per_pit: int = 4

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """The arrays by name, each with a row for each sample."""
        values = {one.name: getattr(self, one.name) for one in fields(self)}
        return {
            name: value
            for name, value in values.items()
            if isinstance(value, np.ndarray) and len(value) == len(self)
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of the first release lack the fields that have defaults.
        Samples.__init__(self, **state)

    def __len__(self) -> int:
        return len(self.value)

    def __repr__(self) -> str:
        games = f" from {len(self.moves)} games" if self.moves else ""
        return f"<{len(self)} samples{games}>"


class SelfplaySettings(TypedDict, total=False):
    """Keys of a config's `[selfplay]` section, with `lambda_` for `lambda`."""

    concurrent_games: int
    c_puct: float
    first_play_reduction: float
    margin_utility: float
    noise_alpha: float
    noise_share: float
    temperature: float
    temperature_plies: int
    opening_plies: int
    ply_limit: int
    tree_reuse: bool
    try_every_move: bool
    proofs: bool
    skip_forced: bool
    policy_temperature: float
    lambda_: float


def selfplay(
    network: Network | Evaluator | Player | str | os.PathLike[str] | None = None,
    games: int = 100,
    *,
    rules: str | None = None,
    seeds_per_pit: int | None = None,
    simulations: int | None = None,
    seed: int | None = None,
    one_hot: bool = False,
    batch_size: int | None = None,
    policy_target: Literal["values", "visits"] = "values",
    threads: int = 0,
    **settings: Unpack[SelfplaySettings],
) -> Samples:
    """Play the trainer's self-play games, and return what it would learn from.

    `network` is a `Network`, the path of one, or None for the shipped one. It can also be any
    `Evaluator` function, which gets a leaf from each of up to half of `concurrent_games` at a time,
    on the calling thread, while the other half are searched. With `batch_size`, every call has
    exactly that many rows, padded with copies of a real one, so that `jax.jit` compiles once.

    A `Player` or a spec such as "minimax:depth=4" plays by its own search, from the same kind of
    openings. Its `policy` is its move, its `value` the game's result, and it has no `visits`.

    A network searches 32 `simulations` a move unless told otherwise.

    `policy_target="visits"` makes `policy` the share of the visits, as in AlphaZero. The default
    says more at few simulations. The games are the same either way.

    `rules` and `seeds_per_pit` default to the game of a `Network`, or of one whose `predict` is
    given. Any other function needs `rules`, and plays 4 seeds per pit unless told otherwise. A
    `seed` gives the same samples at any thread count. `one_hot` applies to the samples and to what
    a function gets.

    `settings` are `[selfplay]` keys of a config, such as `c_puct` and `ply_limit`, with `lambda_`
    for `lambda`. Their defaults are the trainer's, which `configs/quick.toml` explains.
    """
    if "evaluator" in settings:
        raise TypeError("give the evaluator as the first argument, or as network=")
    if isinstance(network, str) and not os.path.exists(network) and not _is_path(network):
        network = Player(network, rules, threads=threads)
    if isinstance(network, Player):
        search = {"simulations": simulations, "batch_size": batch_size}
        others: dict[str, Any] = {key: one for key, one in search.items() if one is not None}
        if policy_target != "values":
            others["policy_target"] = policy_target
        start = network._entrant(rules).start(rules, seeds_per_pit)
        seed = secrets.randbits(63) if seed is None else seed
        arrays = imitate(network, start, games, seed, **others, **settings)
        if one_hot:
            arrays["observation"] = _native.one_hot(arrays["observation"])
        return Samples(**arrays, seeds_per_pit=int(start.observation()[0]))
    if network is None:
        network = Network.shipped(rules or "oware")
    elif isinstance(network, str | os.PathLike):
        network = Network.load(network)
    elif not (isinstance(network, Network) or callable(network)):
        raise TypeError(f"network must be a Network, a path or a function, not {network!r}")
    if policy_target not in ("values", "visits"):
        raise SettingError(f"policy_target must be 'values' or 'visits', not {policy_target!r}")
    if "final_simulations" in settings:
        raise TypeError("final_simulations is for a whole run: give simulations")

    owner = getattr(network, "__self__", network)
    if isinstance(owner, Network):
        rules = rules or owner.rules
        seeds_per_pit = owner.seeds_per_pit if seeds_per_pit is None else seeds_per_pit
    elif rules is None:
        raise SettingError('a function says nothing of its game: give rules, as in rules="abapa"')
    seeds_per_pit = 4 if seeds_per_pit is None else seeds_per_pit
    keys = {name.removesuffix("_"): value for name, value in settings.items()}
    request = {
        "seeds_per_pit": seeds_per_pit,
        "rules": rules,
        "seed": seed,
        "threads": threads,
        "one_hot": one_hot,
        "batch_size": batch_size,
        "settings": {
            "games": games,
            "simulations": 32 if simulations is None else simulations,
            "policy_target": policy_target,
            **keys,
        },
    }
    evaluator = network._native if isinstance(network, Network) else as_evaluator(network, one_hot)
    return Samples(**_native.selfplay(evaluator, request), seeds_per_pit=seeds_per_pit)


def _is_path(text: str) -> bool:
    """Whether it starts as no spec does, so that a missing file is reported as one."""
    return not text.partition(":")[0].strip().isalpha()
