"""Step 11: repair a loop that ends at once, or never.

Read:   docs/lessons/11-endless-loop.md
Grade:  pytest exercises/11_endless_loop

The loop below has three faults. Fix one at a time, and the grader says which are left.
"""

import numpy as np


def fit(X: np.ndarray, y: np.ndarray, max_epochs: int) -> tuple[np.ndarray, int, bool]:
    """Train a neuron on labels 0 and 1. Return (w, epochs, converged).

    Each row of X already begins with its 1. Start from zeros, and apply the delta rule at rate 1
    to each row in order. Stop after a pass with no mistake, or after max_epochs passes.

    epochs     the number of passes made, counting a last, clean one
    converged  True only if one of the passes made no mistake

    Example: X = [[1, 0], [1, 1]], y = [0, 1] and max_epochs = 10 should give ([-1, 1], 3, True).
    """
    w = np.zeros(X.shape[1])
    predictions = []
    epochs = 0
    while True:
        for i in range(len(X)):
            predictions.append(1 if w @ X[i] >= 0 else 0)
            w = w + (y[i] - predictions[i]) * X[i]
        epochs += 1
        mistakes = abs(sum(y[i] - predictions[i] for i in range(len(X))))
        if mistakes == 0:
            return w, epochs, True
