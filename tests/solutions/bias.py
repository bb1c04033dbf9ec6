def with_bias(X):
    return [[1, *row] for row in X]


def step(z, threshold=0):
    return 1 if z >= threshold else 0


def bias_weights(w, threshold):
    return [-threshold, *w]
