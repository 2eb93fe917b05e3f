"""Training with self-play spread over Ray. `python -m oware.ray --help` describes the command.

`oware.ray.train("runs/first", "--time=10m")` is the same from Python, and `oware.ray.connect` lends
its connection to tasks of your own.
"""

from typing import TYPE_CHECKING, Any

from oware._extras import needs

if TYPE_CHECKING:
    from oware.ray._connect import connect
    from oware.ray._learner import train

__all__ = ["connect", "train"]


def __getattr__(name: str) -> Any:
    """Import Ray on first use, so that the command can say plainly if it is missing."""
    if name not in __all__:
        raise AttributeError(f"module 'oware.ray' has no attribute {name!r}")
    with needs("ray"):
        from oware.ray import _connect, _learner
    return {"connect": _connect.connect, "train": _learner.train}[name]
