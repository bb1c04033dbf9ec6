"""Step 7: the radius, the margin and the bound.

Read:   docs/lessons/07-margin.md
Grade:  pytest exercises/07_margin

X is a 2-D array with one point a row, and y holds a label, +1 or -1, for each row.
"""

import numpy as np


def radius(X: np.ndarray) -> float:
    """Return R, the length of the longest row.

    Example: X = [[3, 4], [1, 0]] gives 5.
    """
    raise NotImplementedError


def margin(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> float:
    """Return the room that w leaves its worst point: that point's signed distance times its label.

    It is negative where w puts a point on the wrong side. w is not zero, but may have any length.

    Example: w = [2, 0], X = [[3, 4], [-2, 1]] and y = [1, -1] give 2.
    """
    raise NotImplementedError


def mistake_bound(radius: float, margin: float) -> float:
    """Return the theorem's limit on the updates made from w = 0. Do not round it.

    Example: radius = 5 and margin = 2 give 6.25.
    """
    raise NotImplementedError
