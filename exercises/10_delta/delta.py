"""Step 10: the update for labels 0 and 1, with a rate.

Read:   docs/lessons/10-delta.md
Grade:  pytest exercises/10_delta
"""

import numpy as np


def delta_update(w: np.ndarray, x: np.ndarray, y: int, rate: float = 1) -> np.ndarray:
    """Return the weights after seeing the point x, whose true label y is 0 or 1.

    x already begins with its 1, so w[0] is the bias. The neuron outputs 1 where w·x >= 0.
    Do not change the array w itself. It may hold whole numbers while the rate is a fraction.

    Example: w = [0, 0, 0], x = [1, 2, 4], y = 0 and rate = 0.5 give [-0.5, -1, -2].
    """
    raise NotImplementedError
