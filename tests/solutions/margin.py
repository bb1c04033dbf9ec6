import numpy as np


def radius(X):
    return np.linalg.norm(X, axis=1).max()


def margin(w, X, y):
    return np.min(y * (X @ w)) / np.linalg.norm(w)


def mistake_bound(radius, margin):
    return (radius / margin) ** 2
