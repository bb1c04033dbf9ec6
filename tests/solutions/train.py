import numpy as np
from predict import predict
from update import update


def train(X, y, max_epochs=1000):
    w, updates = np.zeros(X.shape[1]), 0
    for _ in range(max_epochs):
        before = updates
        for x, label in zip(X, y, strict=True):
            if predict(w, x) != label:
                w, updates = update(w, x, label), updates + 1
        if updates == before:
            return w, updates, True
    return w, updates, False
