import numpy as np


def dot(w, x):
    return sum(a * b for a, b in zip(w, x, strict=True))


def norm(v):
    return np.sqrt(dot(v, v))
