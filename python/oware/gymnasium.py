"""Gymnasium environments: one seat against an opponent.

Make them with `gymnasium.make("oware:Oware-v0")` or `gymnasium.make_vec(...)`. The other ids are
OwareAbapa-v0, AwariAntilles-v0, AwariOracle-v0 and Bantumi-v0.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oware import _render
from oware._extras import needs
from oware._native import Game
from oware._seats import Options, Seats, View
from oware._types import BUCKETS, COUNTS, PITS, SEEDS, Flags, Observations
from oware.errors import SettingError

with needs("gymnasium"):
    import gymnasium
    from gymnasium import spaces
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


class OwareEnv(gymnasium.Env[Observations, Any]):
    """One seat of a game. A step plays your move and every reply until it is your turn again.

    Observations are from your side: own pits, other's pits, own store, other's store. `info` has
    `action_mask`, `seat`, `margin` (your lead in the stores, and at the end the final margin) and
    `illegal_move`. `reset(options={"position": ...})` starts one game from a position.

    Args:
        render_mode: "ansi" or "rgb_array".
        rules: The rule set.
        opponent: A player spec, a `Player`, or `policy(observations, masks) -> actions`.
        seat: "south", "north", or "alternate" to change with every game.
        reward: "win" for +1, 0 or -1, or "margin" for the final margin in seeds.
        one_hot: Give observations as 364 flags, which networks learn from much faster.
        strict: Raise `IllegalMoveError` on a masked action, where the default is to forfeit.
        position: Where games start; a vector environment also takes one for each board.
        opening_plies: Random moves made from there.
        ply_limit: The moves, of both sides, after which a game is truncated.
        threads: The most threads for the opponent's replies; 0 is one for each core.
    """

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self._seats = Seats(1, options)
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
        return view.observation[0], view.info(0)

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        view = self._seats.step(np.asarray(action).reshape(-1))
        reward = float(self._seats.rewards(view)[0])
        terminated, truncated = bool(view.terminated[0]), bool(view.truncated[0])
        return view.observation[0], reward, terminated, truncated, view.info(0)

    def action_masks(self) -> Flags:
        """(6,) the legal actions."""
        mask: Flags = self._seats.view().action_mask[0].astype(bool)
        return mask

    def render(self) -> Any:
        return _render.render(self.game, self.render_mode)


class OwareVectorEnv(VectorEnv[Observations, Any, NDArray[Any]]):
    """Many `OwareEnv`s in one call, with the opponents replying in Rust, in parallel.

    It gives what `SyncVectorEnv` would, in each `autoreset_mode`, and takes `OwareEnv`'s options.
    """

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._seats = Seats(num_envs, options)
        self._awaiting_reset = np.zeros(num_envs, bool)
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
        self._awaiting_reset &= ~mask
        return view.observation, _infos(view, mask)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        next_step = self.autoreset_mode == AutoresetMode.NEXT_STEP
        played = self._seats.step(actions, skip_finished=next_step)
        if next_step and self._awaiting_reset.any():
            played = self._seats.reset(self._awaiting_reset)
        shown, finals = played, {}
        if next_step:
            self._awaiting_reset = played.ended
        elif self.autoreset_mode == AutoresetMode.SAME_STEP and played.ended.any():
            shown, finals = self._seats.reset(played.ended), _finals(played)
        infos = {**_infos(shown, np.ones(self.num_envs, bool)), **finals}
        rewards = self._seats.rewards(played)
        return shown.observation, rewards, played.terminated, played.truncated, infos

    def action_masks(self) -> Flags:
        """(N, 6) the legal actions."""
        return self._seats.view().action_mask.astype(bool)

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


def _infos(view: View, present: Flags) -> dict[str, Any]:
    """Gymnasium's batched `info`: each key is zero where its `_key` mask is false."""
    infos = {}
    for key in ("action_mask", "seat", "margin", "illegal_move"):
        values = getattr(view, key).copy()
        values[~present] = 0
        infos[key], infos[f"_{key}"] = values, present.copy()
    return infos


def _finals(view: View) -> dict[str, Any]:
    observations = np.full(len(view.observation), None, dtype=object)
    for board in np.flatnonzero(view.ended).tolist():
        observations[board] = view.observation[board]
    return {
        "final_obs": observations,
        "_final_obs": view.ended,
        "final_info": _infos(view, view.ended),
        "_final_info": view.ended,
    }
