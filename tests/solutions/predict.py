def predict(w, x):
    return 1 if w @ x >= 0 else -1
