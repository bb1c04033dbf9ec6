from bias import step


def delta_update(w, x, y, rate=1):
    return w + rate * (y - step(w @ x)) * x
