"""Programs put together from the forms that learners use."""

import textwrap

POINTS = [[2.0, 1.5], [0.5, 3.0], [3.5, 3.0], [1.0, 0.5], [4.0, 1.0], [0.2, 1.1], [2.5, 4.5]]
CLASSES = [0, 0, 1, 0, 1, 0, 1]
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]
GATE = [[0, 0], [0, 1], [1, 0], [1, 1]]

DATA = {
    "arrays": ("X, T = np.array(points), np.array(labels)", "for x, t in zip(X, T):"),
    "label last": (
        "rows = [[*p, t] for p, t in zip(points, labels)]",
        "for *x, t in rows:",
    ),
    "pairs": ("pairs = list(zip(points, labels))", "for x, t in pairs:"),
    "columns": ("A, B = zip(*points)", "for *x, t in zip(A, B, labels):"),
    "shuffled": (
        "pairs = list(zip(points, labels))",
        "for x, t in random.sample(pairs, len(pairs)):",
    ),
}
# How w begins, how it scores x, and how it takes a step.
WEIGHTS = {
    "array and bias": (
        "w = np.zeros(2); b = 0",
        "np.dot(w, x) + b",
        "w = w + step * np.array(x)\nb += step",
    ),
    "bias first": (
        "w = np.random.rand(3)",
        "w[0] + w[1:] @ x",
        "w[1:] += step * np.array(x)\nw[0] += step",
    ),
    "bias last": ("w = np.zeros(3)", "w @ [*x, -1]", "w += step * np.array([*x, -1])"),
    "by entry": (
        "w = [0.0, 0.0]; b = 0.0",
        "b + sum(a * c for a, c in zip(w, x))",
        "for j in range(2):\n    w[j] += step * x[j]\nb += step",
    ),
    "numbers": (
        "u = 0.3; v = -0.2; theta = 0.1",
        "u * x[0] + v * x[1] - theta",
        "u += step * x[0]\nv += step * x[1]\ntheta -= step",
    ),
    "column": (
        "w = np.zeros((2, 1)); b = 0",
        "(w.T @ x)[0] + b",
        "w += step * np.reshape(x, (2, 1))\nb += step",
    ),
}
# The lower label, the test for a mistake, and the step.
RULES = {
    "0/1": (0, "t != (1 if score >= 0 else 0)", "rate * (2 * t - 1)"),
    "±1": (-1, "t * score <= 0", "rate * t"),
    "sign": (-1, "np.sign(score) != t", "rate * (t - np.sign(score))"),
}
LOOPS = ["for epoch in range(400):", "while True:"]


def program(
    data="arrays",
    weights="array and bias",
    rule="±1",
    loop=LOOPS[1],
    rate=0.5,
    points=POINTS,
    classes=CLASSES,
):
    (table, rows), (start, score, move), (low, test, step) = (
        DATA[data],
        WEIGHTS[weights],
        RULES[rule],
    )
    return f"""import random
import numpy as np
points, labels = {points}, {[1 if each else low for each in classes]}
rate = {rate}
{table}
{start.replace("; ", chr(10))}
{loop}
    mistakes = 0
    {rows}
        score = {score}
        if {test}:
            mistakes += 1
            step = {step}
{textwrap.indent(move, " " * 12)}
    if mistakes == 0:
        break
"""


def changed(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source
