"""Types that several modules share."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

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
