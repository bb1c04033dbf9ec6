def cost(w, X, y):
    return sum((X @ w - y) ** 2) / 2


def gradient(w, X, y):
    return X.T @ (X @ w - y)


def descent_step(w, X, y, rate):
    return w - rate * gradient(w, X, y)
