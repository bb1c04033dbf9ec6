"""Step 1: the dot product and the length of a vector.

Read:   docs/lessons/01-dot.md
Grade:  pytest exercises/01_dot

Replace each `raise NotImplementedError` with your own code. In every step:

- Vectors arrive as numpy arrays. You may loop over them, or use numpy.
- Return the answer, rather than print it. A vector may be a list or an array.
- Leave the arguments as they were.
- Write the formula yourself: calling `tutor` earns nothing.
"""

import numpy as np


def dot(w: np.ndarray, x: np.ndarray) -> float:
    """Return the dot product of two vectors of the same length, as one number.

    Example: w = [1, 2] and x = [3, 4] give 11.
    """
    raise NotImplementedError


def norm(v: np.ndarray) -> float:
    """Return the length of the arrow v, which may have any number of entries.

    Example: v = [3, 4] gives 5.
    """
    raise NotImplementedError
