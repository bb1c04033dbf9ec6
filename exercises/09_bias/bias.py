"""Step 9: the neuron, its threshold and its bias.

Read:   docs/lessons/09-bias.md
Grade:  pytest exercises/09_bias

From here on, the labels are 0 and 1.
"""

import numpy as np


def with_bias(X: np.ndarray) -> np.ndarray:
    """Return the 2-D table X with a 1 put at the front of each row.

    Example: X = [[3, 4], [5, 6]] gives [[1, 3, 4], [1, 5, 6]].
    """
    raise NotImplementedError


def step(z: float, threshold: float = 0) -> int:
    """Return 1 where the number z reaches the threshold, equality included, and 0 otherwise.

    Example: z = 0.653 and threshold = 0.5 give 1.
    """
    raise NotImplementedError


def bias_weights(w: np.ndarray, threshold: float) -> np.ndarray:
    """Return w with a bias weight put at the front, to take the place of the threshold.

    On rows from with_bias and with a threshold of 0, the new weights must fire exactly where
    the old ones did. Leave the other weights as they are. The threshold may be a fraction.

    Example: w = [2, 1] and threshold = 3 give [-3, 2, 1].
    """
    raise NotImplementedError
