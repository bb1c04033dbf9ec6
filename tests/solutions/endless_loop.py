import numpy as np


def fit(X, y, max_epochs):
    w = np.zeros(X.shape[1])
    for epochs in range(1, max_epochs + 1):
        mistakes = 0
        for x, label in zip(X, y, strict=True):
            error = label - (1 if w @ x >= 0 else 0)
            w = w + error * x
            mistakes += abs(error)
        if mistakes == 0:
            return w, epochs, True
    return w, max_epochs, False
