"""The exceptions that oware raises. All derive from `OwareError`."""


class OwareError(Exception):
    """The base of them all."""


class IllegalMoveError(OwareError, ValueError):
    """An action that is out of range, or that the rules forbid."""


class GameOverError(IllegalMoveError):
    """A move was played or asked for in a game that has ended."""


class PositionError(OwareError, ValueError):
    """Text or counts that are not a usable position."""


class SettingError(OwareError, ValueError):
    """An argument with a name, size or shape that can't be used."""


class PlayerError(OwareError, ValueError):
    """A player spec that can't be read, or that doesn't suit the rule set."""


class CheckpointError(OwareError, ValueError):
    """A file that is no checkpoint, is damaged, or comes from a newer version."""


class TableError(OwareError, ValueError):
    """A file that is no endgame table, is damaged, or comes from a newer version."""


class RecordError(OwareError, ValueError):
    """A file of games that can't be read."""


class RunError(OwareError, RuntimeError):
    """A run folder that can't be read, started or carried on. What it held is intact."""


class BusyError(OwareError, RuntimeError):
    """An environment was used in the middle of its own step, by an opponent or another thread."""


class EngineError(OwareError, RuntimeError):
    """An outside engine that failed."""


class ClusterError(OwareError, RuntimeError):
    """Ray that can't be reached, or games that it can't get played."""


class LearnerError(OwareError, RuntimeError):
    """`oware train` ended badly under `oware.ray.train`.

    Attributes:
        status: Its exit status, or minus the signal that killed it.
    """

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        if self.status < 0:
            return f"the learner was killed by signal {-self.status}: pass --resume to carry on"
        return f"the learner ended with status {self.status}, and printed why"


class MissingExtraError(OwareError, ImportError):
    """An adapter was used without its library, or the trainer in a build that leaves it out."""
