"""A Stable-Baselines3 `VecEnv` that MaskablePPO takes as it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from oware import _render
from oware._extras import needs
from oware._seats import HasOpponent, Options, Seats, check_settable, info
from oware._types import PITS, Flags, Observations

with needs("sb3"):
    from gymnasium import spaces
    from stable_baselines3.common.vec_env import VecEnv as BaseVecEnv

from oware.gymnasium import observation_space

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices
    from typing_extensions import Unpack

__all__ = ["VecEnv"]


class VecEnv(HasOpponent, BaseVecEnv):
    """One seat on each of `num_envs` boards, with the options of `oware.gymnasium.OwareEnv`.

    Finished boards reset in the same step. Their `info` has `terminal_observation`,
    `TimeLimit.truncated`, `seat`, `margin`, `opponent` and `illegal_move`; the other boards' is
    empty. `reset_infos` has each board's `info` from the start of its game. Wrap it in `VecMonitor`
    to log episode rewards.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        seed: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._seats = Seats(num_envs, options)
        self._actions: NDArray[Any] = np.zeros(num_envs, np.int64)
        self.num_envs, self.render_mode = num_envs, _render.check_mode(render_mode)
        one_hot = self._seats.options["one_hot"]
        super().__init__(num_envs, observation_space(one_hot), spaces.Discrete(PITS))
        if seed is not None:
            self.seed(seed)

    def reset(self) -> Observations:
        self._seats.seed(self._seeds)
        view = self._seats.reset()
        positions = [options.get("position") for options in self._options]
        names = [repr(position) for position in positions]  # An array can't be a key.
        for name, position in dict(zip(names, positions, strict=True)).items():
            if position is not None:
                view = self._seats.reset([other == name for other in names], position)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = [info(view, board) for board in range(self.num_envs)]
        return view.observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observations, NDArray[np.float32], Flags, list[dict[str, Any]]]:
        view, finals = self._seats.step(self._actions, "same-step"), self._seats.finals()
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row, board in enumerate(finals.board.tolist()):
            infos[board] = {
                **info(finals, row),
                "terminal_observation": finals.observation[row],
                "TimeLimit.truncated": bool(view.truncated[board] and not view.terminated[board]),
            }
            self.reset_infos[board] = info(view, board)
        ended = view.terminated | view.truncated
        return view.observation, view.reward.astype(np.float32), ended, infos

    def action_masks(self) -> Flags:
        """(N, 6) the legal actions."""
        return self._seats.action_masks()

    def env_method(
        self,
        method_name: str,
        *method_args: Any,
        indices: VecEnvIndices = None,
        **method_kwargs: Any,
    ) -> list[Any]:
        """Call `action_masks`, `render` or `set_opponent` for each board. There are no others."""
        boards = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.action_masks()[boards])
        if method_name == "render":
            return [_render.render(self._seats.game(board), self.render_mode) for board in boards]
        if method_name == "set_opponent":
            self.set_opponent(*method_args, **{"indices": boards, **method_kwargs})
            return [None for _ in boards]
        raise AttributeError(f"a board has no method {method_name!r}")

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Each board's `game` or `opponent`, or an attribute that all boards share."""
        boards = self._get_indices(indices)
        if attr_name in ("game", "opponent"):
            return [getattr(self._seats, attr_name)(board) for board in boards]
        value = getattr(self, attr_name)
        return [value for _ in boards]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Set `opponent`, as `set_opponent` does, or an attribute that all boards share."""
        check_settable(attr_name)
        if attr_name == "opponent":
            self.set_opponent(value, indices)
        elif indices is None:
            setattr(self, attr_name, value)
        else:
            raise AttributeError("the boards share their attributes: leave out `indices`")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Any]:
        boards = range(self.num_envs)
        return [_render.render(self._seats.game(board), "rgb_array") for board in boards]

    def close(self) -> None:
        """There is nothing to release."""
