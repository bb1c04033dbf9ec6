"""Step 6: the training loop.

Read:   docs/lessons/06-train.md
Grade:  pytest exercises/06_train

To reuse your own steps, write `from predict import predict` and `from update import update`.
"""

import numpy as np


def train(X: np.ndarray, y: np.ndarray, max_epochs: int = 1000) -> tuple[np.ndarray, int, bool]:
    """Train on the rows of X, whose labels y are +1 or -1. Return (w, updates, converged).

    Start from w = zeros. A pass, or epoch, applies step 5's rule to each row in order: rate 1,
    a tie predicts +1, and no bias is added. Stop after a pass that makes no update, or after
    max_epochs passes, and for no other reason.

    updates    the number of updates made in all the passes together
    converged  True only if one of the passes made no update

    Example: X = [[125, 30], [30, 125]] and y = [1, -1] give ([95, -95], 2, True).
    """
    raise NotImplementedError
