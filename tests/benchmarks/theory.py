"""`separability`, `train` and `check`, against scipy, scikit-learn and mlxtend."""

import statistics
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import mlxtend.classifier
import numpy as np
from project import python
from scipy.optimize import linprog
from sklearn import datasets, linear_model
from timing import heading, medians, row, shown

import tutor

rng = np.random.default_rng(2)


def real(load, rows=slice(None), positive=1):
    X, y = load(return_X_y=True)
    return tutor.with_bias(X[rows]), np.where(y[rows] == positive, 1.0, -1.0)


def gaussian(rows, columns, flipped=0.0):
    X = rng.normal(size=(rows, columns))
    return X, np.sign(X @ rng.normal(size=columns)) * np.where(rng.random(rows) < flipped, -1, 1)


def well_separated(rows, columns):
    X, y = gaussian(rows, columns)
    u = tutor.separability(X[:500], y[:500]).separator
    y = np.sign(X @ u)
    return X + 0.5 * np.outer(y, u), y


def by_linprog(X, y):
    return linprog(0 * X[0], -y[:, None] * X, -np.ones(len(X)), bounds=(None, None))


def separability():
    heading("`separability`", "Separable", "Time", "`linprog`", "Speed-up")
    for name, data in {
        "Breast cancer, raw": real(datasets.load_breast_cancer),
        "208 × 60": gaussian(208, 60),
        "2,000 × 200": gaussian(2000, 200),
        "100,000 × 20": gaussian(100_000, 20),
        "100,000 × 20, 1% of labels flipped": gaussian(100_000, 20, 0.01),
    }.items():
        ours, theirs = medians(
            partial(tutor.separability, *data), partial(by_linprog, *data), repeats=3
        )
        row(
            name,
            tutor.separability(*data).separable,
            shown(ours),
            shown(theirs),
            f"{theirs / ours:.3g}×",
        )

    heading("Rows of 20 columns", "Time", "Extra memory, as a share of the data")
    for rows in (100_000, 1_000_000):
        X, y = gaussian(rows, 20)
        [seconds] = medians(partial(tutor.separability, X, y))
        tracemalloc.start()
        tutor.separability(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(f"{rows:,}", shown(seconds), f"{peak / X.nbytes:.2f}")


def rivals(X, y, max_epochs):
    run = tutor.train(X, y, max_epochs=max_epochs)
    theirs = linear_model.Perceptron(
        fit_intercept=False, shuffle=False, tol=None, max_iter=run.epochs
    )
    return run, [partial(tutor.train, X, y, max_epochs=max_epochs), partial(theirs.fit, X, y)]


def training():
    heading("`train`, well separated", "Epochs", "Time", "scikit-learn", "Speed-up")
    sets = {
        "Iris, two species": real(datasets.load_iris, slice(100)),
        "Digits, 0 against 1": real(datasets.load_digits, datasets.load_digits().target < 2),
        **{
            f"{rows:,} × 20": well_separated(rows, 20)
            for rows in (1000, 10_000, 100_000, 1_000_000)
        },
    }
    ratios = []
    for name, data in sets.items():
        run, actions = rivals(*data, 1000)
        ours, theirs = medians(*actions, repeats=9)
        ratios.append(theirs / ours)
        row(name, run.epochs, shown(ours), shown(theirs), f"{ratios[-1]:.1f}×")
    row("Geometric mean", "", "", "", f"{statistics.geometric_mean(ratios):.1f}×")

    heading(
        "`train`, 20 epochs",
        "Visits that update",
        "Time",
        "Against mlxtend",
        "Against scikit-learn",
    )
    for name, (X, y) in {
        "Iris, the two that overlap": real(datasets.load_iris, slice(50, 150)),
        "Breast cancer, raw": real(datasets.load_breast_cancer),
        "5,000 × 20, 2% of labels flipped": gaussian(5000, 20, 0.02),
        "5,000 × 20, 10% flipped": gaussian(5000, 20, 0.1),
        "5,000 × 20, random labels": gaussian(5000, 20, 0.5),
    }.items():
        run, actions = rivals(X, y, 20)
        slow = mlxtend.classifier.Perceptron(epochs=run.epochs, eta=1.0)
        ours, quick, other = medians(*actions, partial(slow.fit, X, (y > 0).astype(int)))
        row(
            name,
            f"{run.updates / run.epochs / len(X):.0%}",
            shown(ours),
            f"{other / ours:.0f}×",
            f"{quick / ours:.2f}×",
        )


def command():
    heading("`perceptron-tutor check`, 20 columns", "Reading the file", "Whole command")
    with tempfile.TemporaryDirectory() as folder:
        for rows in (1000, 10_000, 100_000):
            np.savetxt(
                path := Path(folder, "data.csv"), np.column_stack(gaussian(rows, 20)), "%.6g", ","
            )
            actions = (
                partial(tutor.read_dataset, path),
                lambda path=path: python("-m", "tutor", "check", path).check_returncode(),
            )
            row(f"{rows:,} rows", *map(shown, medians(*actions, repeats=3)))


def main():
    separability()
    training()
    command()
