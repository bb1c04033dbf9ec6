"""Step 3: the line w·x = 0 and its normal vector.

Read:   docs/lessons/03-normal.md
Grade:  pytest exercises/03_normal

Neither w nor direction is ever the zero vector.
"""

import numpy as np


def normal_vector(direction: np.ndarray) -> np.ndarray:
    """Return the 2-D direction turned 90° anticlockwise, keeping its length.

    Example: direction = [2, -1] gives [1, 2].
    """
    raise NotImplementedError


def boundary_slope(w: np.ndarray) -> float:
    """Return the slope of the 2-D line w·x = 0, or `np.inf` (never minus) where it is vertical.

    Example: w = [1, 2] gives -0.5.
    """
    raise NotImplementedError


def signed_distance(w: np.ndarray, x: np.ndarray) -> float:
    """Return how far x is from the line w·x = 0, in any number of dimensions.

    It is positive on the side that w points to, and negative on the other.

    Example: w = [3, 4] and x = [-2, -1] give -2.
    """
    raise NotImplementedError
