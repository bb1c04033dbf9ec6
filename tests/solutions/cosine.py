import numpy as np
from dot import dot, norm


def cosine(w, x):
    return dot(w, x) / (norm(w) * norm(x))


def angle(w, x):
    if norm(w) == 0 or norm(x) == 0:
        raise ValueError("The zero vector has no angle.")
    return np.degrees(np.arccos(np.clip(cosine(w, x), -1, 1)))
