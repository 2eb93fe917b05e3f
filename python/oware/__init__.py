"""A fast reinforcement-learning environment and self-play trainer for the board game Oware.

>>> import oware
>>> env = oware.VecEnv(4096, seed=0)
>>> env.step(env.sample_actions()).observation.shape
(4096, 14)

The default rule set, "oware", is the traditional game. It is not OpenSpiel's "oware", which is
our "abapa". `oware.gymnasium`, `oware.jax`, `oware.pettingzoo`, `oware.sb3` and `oware.ray` each
need their extra.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from oware._accuracy import Accuracy, SolvedAccuracy, accuracy
from oware._analysis import Analysis, Exact, MoveAnalysis, SearchResult
from oware._best_response import BestResponse, best_response, states
from oware._evaluate import MatchResult, SequentialTest, evaluate
from oware._export import export
from oware._functions import Evaluator
from oware._grade import grade
from oware._lab import Exploit, Rating, Ratings, exploit, rate, solve
from oware._labels import Labels, label, solved_positions
from oware._logger import Logger
from oware._native import (
    CONTRACT_VERSION,
    RULES,
    Game,
    Step,
    VecEnv,
    __version__,
    action_masks,
    one_hot,
    rules_text,
)
from oware._network import Network, Prediction
from oware._player import Player
from oware._records import Record, read_games
from oware._registry import register_environments
from oware._rules import Transition, step, successors
from oware._run import Run, report
from oware._selfplay import Samples, selfplay
from oware._sweep import Sweep, sweep
from oware._table import Probe, Table
from oware._tournament import Tournament, tournament
from oware._train import train
from oware._types import Policy
from oware.errors import (
    BusyError,
    CheckpointError,
    ClusterError,
    EngineError,
    GameOverError,
    IllegalMoveError,
    LearnerError,
    MissingExtraError,
    OwareError,
    PlayerError,
    PositionError,
    RecordError,
    RunError,
    SettingError,
    TableError,
)

if TYPE_CHECKING:
    from oware import gymnasium as gymnasium
    from oware import jax as jax
    from oware import pettingzoo as pettingzoo
    from oware import ray as ray
    from oware import sb3 as sb3

__all__ = [
    "CONTRACT_VERSION",
    "RULES",
    "Accuracy",
    "Analysis",
    "BestResponse",
    "BusyError",
    "CheckpointError",
    "ClusterError",
    "EngineError",
    "Evaluator",
    "Exact",
    "Exploit",
    "Game",
    "GameOverError",
    "IllegalMoveError",
    "Labels",
    "LearnerError",
    "Logger",
    "MatchResult",
    "MissingExtraError",
    "MoveAnalysis",
    "Network",
    "OwareError",
    "Player",
    "PlayerError",
    "Policy",
    "PositionError",
    "Prediction",
    "Probe",
    "Rating",
    "Ratings",
    "Record",
    "RecordError",
    "Run",
    "RunError",
    "Samples",
    "SearchResult",
    "SequentialTest",
    "SettingError",
    "SolvedAccuracy",
    "Step",
    "Sweep",
    "Table",
    "TableError",
    "Tournament",
    "Transition",
    "VecEnv",
    "__version__",
    "accuracy",
    "action_masks",
    "best_response",
    "evaluate",
    "exploit",
    "export",
    "grade",
    "label",
    "one_hot",
    "rate",
    "read_games",
    "report",
    "rules_text",
    "selfplay",
    "solve",
    "solved_positions",
    "states",
    "step",
    "successors",
    "sweep",
    "tournament",
    "train",
]


def __getattr__(name: str) -> ModuleType:
    """Import an adapter, and the heavy library behind it, on first use."""
    if name in ("gymnasium", "jax", "pettingzoo", "ray", "sb3"):
        return importlib.import_module(f"oware.{name}")
    raise AttributeError(f"module 'oware' has no attribute {name!r}")


register_environments()
