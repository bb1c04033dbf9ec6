"""Step 5: learning from one mistake.

Read:   docs/lessons/05-update.md
Grade:  pytest exercises/05_update

To reuse your own step 4, write `from predict import predict`.
"""

import numpy as np


def update(w: np.ndarray, x: np.ndarray, y: int) -> np.ndarray:
    """Return the weights after seeing the point x, whose true label y is +1 or -1.

    Where the prediction is right, the weights stay the same. The rate is 1, and a tie predicts +1.
    Do not change the array w itself. It may hold whole numbers while x holds fractions.

    Example: w = [-1, -1], x = [125, 30] and y = 1 give [124, 29].
    """
    raise NotImplementedError
