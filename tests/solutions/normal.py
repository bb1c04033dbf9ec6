import numpy as np


def normal_vector(direction):
    a, b = direction
    return [-b, a]


def boundary_slope(w):
    return np.inf if w[1] == 0 else -w[0] / w[1]


def signed_distance(w, x):
    return w @ x / np.sqrt(w @ w)
