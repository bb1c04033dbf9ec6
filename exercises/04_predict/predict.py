"""Step 4: from a side of the line to a label.

Read:   docs/lessons/04-predict.md
Grade:  pytest exercises/04_predict
"""

import numpy as np


def predict(w: np.ndarray, x: np.ndarray) -> int:
    """Return the label that w gives to the point x: +1 or -1.

    The side that w points to is +1. A tie, where w·x is exactly 0, is +1 too. There is no bias.

    Example: w = [1, -1] and x = [125, 30] give 1.
    """
    raise NotImplementedError
