from predict import predict


def update(w, x, y):
    return w if predict(w, x) == y else w + y * x
