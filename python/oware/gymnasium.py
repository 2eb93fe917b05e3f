"""Gymnasium environments: one seat against an opponent.

Make them with `gymnasium.make("oware:Oware-v0")` or `gymnasium.make_vec(...)`. The other ids are
OwareAbapa-v0, AwariAntilles-v0, AwariOracle-v0 and Bantumi-v0.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _render
from oware._extras import needs
from oware._native import Game
from oware._seats import INFO_KEYS, Finals, HasOpponent, Options, Seats, View, check_settable, info
from oware._types import BUCKETS, COUNTS, PITS, SEEDS, Flags, Observations
from oware.errors import SettingError

with needs("gymnasium"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.utils import seeding
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["OwareEnv", "OwareVectorEnv", "observation_space"]

_METADATA: dict[str, Any] = {"render_modes": _render.RENDER_MODES, "render_fps": 2}


def observation_space(one_hot: bool = False) -> spaces.Box[np.uint8]:
    """The space of one observation: 14 counts, or 14 x 26 flags."""
    high, length = (1, COUNTS * BUCKETS) if one_hot else (SEEDS, COUNTS)
    return spaces.Box(0, high, (length,), np.uint8)


class _Seeded:
    """Ties the boards' random streams to Gymnasium's `np_random`."""

    _seats: Seats
    _np_random: np.random.Generator | None
    _np_random_seed: int | None

    def _seed_by_entropy(self) -> None:
        self._np_random, self._np_random_seed = seeding.np_random()
        self._seats.seed(self._np_random_seed)

    @property
    def np_random(self) -> np.random.Generator:
        """Setting it seeds the games from the new generator."""
        if self._np_random is None:
            self._np_random, self._np_random_seed = seeding.np_random()
        return self._np_random

    @np_random.setter
    def np_random(self, generator: np.random.Generator) -> None:
        self._np_random, self._np_random_seed = generator, -1
        self._seats.seed(int(generator.integers(2**63)))


class OwareEnv(_Seeded, HasOpponent, gymnasium.Env[Observations, Any]):
    """One seat of a game. A step plays your move and every reply until it is your turn again.

    Observations are from your side: own pits, other's pits, own store, other's store. `info` has
    `action_mask`, `seat`, `margin` (your lead in the stores, and at the end the final margin),
    `opponent` (its index in the league) and `illegal_move`. `reset(options={"position": ...})`
    starts one game from a position.

    Args:
        render_mode: "ansi" or "rgb_array".
        rules: The rule set.
        seeds_per_pit: 1 to 4. Fewer make a smaller game.
        opponent: A player spec, a `Player`, or `policy(observations, masks) -> actions`. From a
            list of them, or a dict of weights, each game draws one.
        seat: "south", "north", or "alternate" to change with every game.
        reward: "win" for +1, 0 or -1, or "margin" for the final margin in seeds.
        one_hot: Give observations as 364 flags, which networks learn from much faster.
        strict: Raise `IllegalMoveError` on a masked action, where the default is to forfeit.
        position: Where games start; a vector environment also takes one for each board.
        opening_plies: Random moves made from there.
        ply_limit: The moves, of both sides, after which a game is truncated.
        max_episode_steps: The same for your own moves, as by Gymnasium's `TimeLimit`.
        threads: The most threads for the opponent's replies; 0 is one for each core.
    """

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self._seats = Seats(1, options)
        self._seed_by_entropy()
        self.render_mode = _render.check_mode(render_mode)
        self.observation_space = observation_space(self._seats.options["one_hot"])
        self.action_space = spaces.Discrete(PITS)

    @property
    def game(self) -> Game:
        """A copy of the game in progress."""
        return self._seats.game(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        self._seats.seed([seed])
        view = self._seats.reset(position=(options or {}).get("position"))
        return view.observation[0], info(view, 0)

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        view = self._seats.step(np.asarray(action).reshape(-1))
        terminated, truncated = view.terminated.item(), view.truncated.item()
        return view.observation[0], view.reward.item(), terminated, truncated, info(view, 0)

    def action_masks(self) -> Flags:
        """(6,) the legal actions, as bool. `action_space.sample` takes `info["action_mask"]`."""
        mask: Flags = self._seats.action_masks()[0]
        return mask

    def render(self) -> Any:
        return _render.render(self.game, self.render_mode)


class OwareVectorEnv(_Seeded, HasOpponent, VectorEnv[Observations, Any, NDArray[Any]]):
    """Many `OwareEnv`s in one call, with the opponents replying in Rust.

    It gives what `SyncVectorEnv` would, in each `autoreset_mode`, and takes `OwareEnv`'s options.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _by_board: Mapping[str, tuple[Any, ...]] = {}
    """The user's own attributes, from `set_attr`."""

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._seats = Seats(num_envs, options)
        self._seed_by_entropy()
        self.num_envs = num_envs
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**_METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = _render.check_mode(render_mode)
        self.single_observation_space = observation_space(self._seats.options["one_hot"])
        self.single_action_space = spaces.Discrete(PITS)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        """Reset all boards, or those where `options["reset_mask"]` is true."""
        options = options or {}
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise SettingError(f"reset_mask must be a bool array of shape ({self.num_envs},)")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        if seed is not None:
            if len(seed) != self.num_envs:
                raise SettingError(f"got {len(seed)} seeds for {self.num_envs} boards")
            self._seats.seed(
                [one if chosen else None for one, chosen in zip(seed, mask, strict=True)]
            )
        view = self._seats.reset(mask, options.get("position"))
        shown = {key: getattr(view, key)[mask] for key in INFO_KEYS}
        return view.observation, _scattered(shown, mask, mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        view = self._seats.step(actions, self.autoreset_mode.value)
        infos = _infos(view)
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            infos |= _finals(self._seats.finals(), view.terminated | view.truncated)
        return view.observation, view.reward, view.terminated, view.truncated, infos

    def action_masks(self) -> Flags:
        """(N, 6) the legal actions, as bool."""
        return self._seats.action_masks()

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Each board's attribute `name`, or if that is a method, what it returns."""
        boards = range(self.num_envs)
        if name in ("game", "opponent"):
            return tuple(map(getattr(self._seats, name), boards))
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name in self._by_board:
            return self._by_board[name]
        value = getattr(self, f"single_{name}" if name.endswith("_space") else name)
        return (value(*args, **kwargs) if callable(value) else value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call`."""
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set an attribute of each board, to one value or from a list with one for each."""
        check_settable(name)
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:
            raise SettingError(
                f"got {len(values)} values for {self.num_envs} boards: give one for each board, "
                "or for a league call set_opponent"
            )
        if name == "opponent":
            boards: dict[int, list[int]] = {}
            for board, value in enumerate(values):
                boards.setdefault(id(value), []).append(board)
            for same in boards.values():
                self.set_opponent(values[same[0]], same)
        elif name in ("render_mode", "np_random"):
            setattr(self, name, values[0])
        else:
            self._by_board = {**self._by_board, name: tuple(values)}

    def render(self) -> Any:
        games = map(self._seats.game, range(self.num_envs))
        return tuple(_render.render(game, self.render_mode) for game in games)


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    """Read Gymnasium's spelling, or that of `oware.VecEnv`."""
    if isinstance(mode, AutoresetMode):
        return mode
    modes = {known.value.lower(): known for known in AutoresetMode}
    plain = str(mode).lower().replace("-", "").replace("_", "").replace("manual", "disabled")
    if plain not in modes:
        raise SettingError(f"autoreset_mode must be NextStep, SameStep or Disabled, not {mode!r}")
    return modes[plain]


def _infos(view: View) -> dict[str, Any]:
    """Gymnasium's batched `info`, in which `_key` says which boards have `key`."""
    infos, everywhere = {}, np.ones(len(view.seat), bool)
    for key in INFO_KEYS:
        infos[key], infos[f"_{key}"] = getattr(view, key), everywhere.copy()
    return infos


def _scattered(rows: dict[str, NDArray[Any]], boards: NDArray[Any], mask: Flags) -> dict[str, Any]:
    """The same from the `rows` of some `boards`, which `mask` flags. The others' are zero."""
    infos = {}
    for key, values in rows.items():
        infos[key] = np.zeros((len(mask), *values.shape[1:]), values.dtype)
        infos[key][boards], infos[f"_{key}"] = values, mask.copy()
    return infos


def _finals(finals: Finals, ended: Flags) -> dict[str, Any]:
    if not len(finals.board):
        return {}
    observations = np.empty(len(ended), object)
    observations[finals.board] = np.fromiter(finals.observation, object, len(finals.board))
    rows = {key: getattr(finals, key) for key in INFO_KEYS}
    return {
        "final_obs": observations,
        "_final_obs": ended,
        "final_info": _scattered(rows, finals.board, ended),
        "_final_info": ended.copy(),
    }
