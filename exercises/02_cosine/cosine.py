"""Step 2: the angle between two vectors.

Read:   docs/lessons/02-cosine.md
Grade:  pytest exercises/02_cosine

To reuse your own step 1, write `from dot import dot, norm`. The grader finds it for you.
"""

import numpy as np


def cosine(w: np.ndarray, x: np.ndarray) -> float:
    """Return the cosine of the angle between w and x. Neither is the zero vector.

    Example: w = [1, 0] and x = [3, 4] give 0.6.
    """
    raise NotImplementedError


def angle(w: np.ndarray, x: np.ndarray) -> float:
    """Return the angle between w and x in degrees, from 0 to 180.

    Parallel vectors must give 0 or 180, even where rounding pushes the cosine past 1 or -1.
    The zero vector has no angle: `raise ValueError` if w or x is all zeros.

    Example: w = [1, 0] and x = [0, 2] give 90.
    """
    raise NotImplementedError
