"""Step 12: gradient descent.

Read:   docs/lessons/12-descent.md
Grade:  pytest exercises/12_descent

X has one point a row, with any bias column already in it, and y holds a target for each row.
A row's error is its linear output w·x minus its target. There is no step function here.
"""

import numpy as np


def cost(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """Return J, half the sum (not the mean) of the squared errors.

    Example: w = [1, 0], X = [[1, 1], [1, 3]] and y = [0, 3] give 2.5.
    """
    raise NotImplementedError


def gradient(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the gradient of J: for each weight, how fast J rises as that weight rises.

    Example: the same w, X and y give [-1, -5].
    """
    raise NotImplementedError


def descent_step(w: np.ndarray, X: np.ndarray, y: np.ndarray, rate: float) -> np.ndarray:
    """Return the weights after one step downhill, using all the rows at once.

    Do not change the array w itself. It may hold whole numbers while the rate is a fraction.

    Example: the same w, X and y with rate = 0.1 give [1.1, 0.5].
    """
    raise NotImplementedError
