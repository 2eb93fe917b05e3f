"""A PettingZoo AEC environment with both seats."""

from __future__ import annotations

import operator
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from oware import _native, _render
from oware._extras import needs
from oware._native import Game
from oware._types import PITS
from oware.errors import SettingError

with needs("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from oware.gymnasium import observation_space

__all__ = ["OwareAECEnv", "env", "raw_env"]


class OwareAECEnv(AECEnv):  # type: ignore[misc]  # PettingZoo is untyped.
    """`player_0` is South and `player_1` North. Under bantumi an agent may act twice running.

    An observation has `observation`, from that agent's side, and an int8 `action_mask`. A masked
    action forfeits the game and sets `illegal_move` in the agent's info, unless `strict` makes it
    raise. `reset(options={"position": ...})` starts one game from a position.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "oware_v0",
        "render_modes": _render.RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: str = "oware",
        *,
        position: str | None = None,
        seeds_per_pit: int = 4,
        ply_limit: int = 1000,
        one_hot: bool = False,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if ply_limit < 1:
            raise SettingError(f"ply_limit must be at least 1, not {ply_limit}")
        self.game = Game(rules, position, seeds_per_pit=seeds_per_pit)
        self._start, self._ply_limit = self.game.position, ply_limit
        self._one_hot, self._strict, self._forfeited = one_hot, strict, False
        self.render_mode = _render.check_mode(render_mode)
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(PITS) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(one_hot),
                action_mask=spaces.Box(0, 1, (PITS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Nothing in it is random, so the seed has no effect."""
        self.game = Game(self.game.rules, (options or {}).get("position", self._start))
        self._forfeited = False
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._update_flags()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        counts = self.game.observation(seat)
        can_move = seat == self.game.to_move and not self._forfeited
        return {
            "observation": _native.one_hot(counts[None])[0] if self._one_hot else counts,
            "action_mask": (self.game.action_mask() & can_move).astype(np.int8),
        }

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action = operator.index(action)
        if self._strict or action not in range(PITS) or self.game.why_illegal(action) is None:
            self.game.play(action)
            south_result = float(np.sign(self.game.margin or 0))
        else:
            self._forfeited = True
            self.infos[agent] = {"illegal_move": True}
            south_result = -1.0 if self.game.to_move == 0 else 1.0
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, (south_result, 0.0 - south_result), strict=True))
        self._accumulate_rewards()
        self._update_flags()

    def _update_flags(self) -> None:
        terminated = self.game.is_over or self._forfeited
        truncated = not terminated and self.game.plies >= self._ply_limit
        self.terminations = dict.fromkeys(self.agents, terminated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        self.agent_selection: str = self.possible_agents[self.game.to_move]

    def render(self) -> str | _render.Image | None:
        return _render.render(self.game, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""


raw_env = OwareAECEnv


def env(rules: str = "oware", **options: Any) -> AECEnv:
    """An `OwareAECEnv` that checks that its methods are called in order."""
    return OrderEnforcingWrapper(OwareAECEnv(rules, **options))
