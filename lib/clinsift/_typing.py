"""Array type aliases."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Targets = NDArray[Any]  # the dtype depends on the outcome type

# The libraries whose version can change a result.
NUMERICAL_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "numba")
