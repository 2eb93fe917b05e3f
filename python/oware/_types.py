"""Types that several modules share."""

import os
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

StrPath: TypeAlias = str | os.PathLike[str]
Observations: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]

Policy: TypeAlias = Callable[[Observations, Flags], ArrayLike]
"""`policy(observations, masks) -> actions`, on a batch: (N, 14) and (N, 6) in, (N,) out."""

Positions: TypeAlias = str | Sequence[str] | ArrayLike
"""One position or one for each board: as text, or as observations with South to move."""

PITS = 6
SEEDS = 48
COUNTS = 14
BUCKETS = 26


def duration(time: str | float | timedelta | None) -> str | None:
    """A time as the command line takes it. A number is in seconds."""
    seconds = time.total_seconds() if isinstance(time, timedelta) else time
    return seconds if seconds is None or isinstance(seconds, str) else f"{seconds:f}s"
