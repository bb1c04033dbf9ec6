import numpy as np


def standardize(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def stable_rate(X):
    return 1 / np.linalg.eigvalsh(X.T @ X).max()
