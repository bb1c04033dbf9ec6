"""Step 13: columns of one size, and a rate that converges.

Read:   docs/lessons/13-standardize.md
Grade:  pytest exercises/13_standardize
"""

import numpy as np


def standardize(X: np.ndarray) -> np.ndarray:
    """Return X with each column shifted to mean 0 and scaled to standard deviation 1.

    The deviation divides by the number of rows, as np.std does. No column is constant.
    Do not change the array X itself. It may hold whole numbers.

    Example: X = [[1, 10], [3, 50]] gives [[-1, -1], [1, 1]].
    """
    raise NotImplementedError


def stable_rate(X: np.ndarray) -> float:
    """Return a rate at which batch descent converges on X, taken as it is.

    Any rate passes that is below the stable limit and at least a hundredth of it.
    The numbers in X may be of any size, so no fixed rate will do.

    Example: for X = [[2, 0], [0, 1]] the limit is 0.5, so 0.25 passes and 0.5 does not.
    """
    raise NotImplementedError
