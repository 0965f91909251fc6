"""The type aliases that the whole package shares."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Rows: TypeAlias = NDArray[np.intp]
Kind: TypeAlias = Literal["regression", "classification"]
Penalty: TypeAlias = Literal["l2", "l1"]
KINDS: tuple[Kind, Kind] = ("regression", "classification")
PENALTIES: tuple[Penalty, Penalty] = ("l2", "l1")
