"""`separability` and `train`, against scipy, scikit-learn and mlxtend."""

import statistics
import tracemalloc
from functools import partial

import mlxtend.classifier
import numpy as np
from scipy import ndimage
from scipy.optimize import linprog
from sklearn import datasets, linear_model
from threadpoolctl import threadpool_limits
from timing import cpu_times, heading, row, shown

import tutor

rng = np.random.default_rng(2)


def real(load, rows=slice(None), positive=1):
    X, y = load(return_X_y=True)
    return tutor.with_bias(X[rows]), np.where(y[rows] == positive, 1.0, -1.0)


def gaussian(rows, columns, flipped=0.0):
    X = rng.normal(size=(rows, columns))
    return X, np.sign(X @ rng.normal(size=columns)) * np.where(rng.random(rows) < flipped, -1, 1)


def well_separated(rows, columns, margin=0.5):
    X, y = gaussian(rows, columns)
    u = tutor.separability(X[:500], y[:500]).separator
    y = np.sign(X @ u)
    return X + margin * np.outer(y, u), y


def pixels(rows):
    """Odd against even digits, enlarged to 28 × 28 and moved about, with a fifth mislabelled."""
    digits = datasets.load_digits()
    chosen = rng.integers(len(digits.images), size=rows)
    images = (np.pad(ndimage.zoom(digits.images[i], 2.5, order=1), 4) for i in chosen)
    X = np.array([ndimage.shift(image, rng.uniform(-2, 2, 2), order=1) for image in images])
    is_positive = (digits.target[chosen] % 2 == 1) ^ (rng.random(rows) < 0.2)
    return tutor.with_bias(np.rint(15.9 * X).reshape(rows, 784)), np.where(is_positive, 1.0, -1.0)


def by_linprog(X, y):
    limits = {"bounds": (None, None), "options": {"time_limit": 120}}
    return linprog(0 * X[0], -y[:, None] * X, -np.ones(len(X)), **limits)


def separability():
    heading("`separability`", "Separable", "Time", "`linprog`", "Speed-up")
    for name, data in {
        "Breast cancer, raw": real(datasets.load_breast_cancer),
        "208 × 60": gaussian(208, 60),
        "2,000 × 200": gaussian(2000, 200),
        "100,000 × 20": gaussian(100_000, 20),
        "100,000 × 20, 1% of labels flipped": gaussian(100_000, 20, 0.01),
    }.items():
        ours, theirs = cpu_times(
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
        [seconds] = cpu_times(partial(tutor.separability, X, y))
        tracemalloc.start()
        tutor.separability(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        row(f"{rows:,}", shown(seconds), f"{peak / X.nbytes:.2f}")


def wide_tables():
    heading("Wide, not separable", "Time", "`linprog`", "Its answer", "Speed-up")
    answers = {1: "Out of time", 2: "Not separable", 4: "Gave up"}
    for name, data in {
        "1,600 × 450, random labels": gaussian(1600, 450, 0.5),
        "2,000 × 784 pixels": pixels(2000),
    }.items():
        assert tutor.separability(*data).separable is False
        results = []
        [ours] = cpu_times(partial(tutor.separability, *data), repeats=3)
        [theirs] = cpu_times(lambda d=data, r=results: r.append(by_linprog(*d)), repeats=1)
        row(name, shown(ours), shown(theirs), answers[results[0].status], f"{theirs / ours:.0f}×")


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
        "50,000 × 30, margin 0.15": tutor.datasets.separable(50_000, 30, margin=0.15),
        "50,000 × 30, Gaussian, margin 0.15": well_separated(50_000, 30, 0.15),
    }
    ratios = []
    for name, data in sets.items():
        run, actions = rivals(*data, 1000)
        ours, theirs = cpu_times(*actions, repeats=9)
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
        ours, quick, other = cpu_times(*actions, partial(slow.fit, X, (y > 0).astype(int)))
        row(
            name,
            f"{run.updates / run.epochs / len(X):.0%}",
            shown(ours),
            f"{other / ours:.0f}×",
            f"{quick / ours:.2f}×",
        )


def histogram():
    X = tutor.with_bias(rng.random((2000, 4)).round(5))
    room = X @ [-3, 3, -1.5, 2.5, 4.5]
    heading(
        "2,000 shuffled runs on 400 × 5, by gap",
        "Updates a run",
        "Time",
        "scikit-learn",
        "Speed-up",
    )
    for name, gap in {"Wide": 1, "Fairly wide": 0.5, "Fairly narrow": 0.35, "Narrow": 0.1}.items():
        rows = np.flatnonzero(abs(room) > gap)[:400]
        data = X[rows], np.sign(room[rows])

        def ours(data=data):
            return [tutor.train(*data, order="shuffled", seed=seed) for seed in range(2000)]

        runs = ours()

        def theirs(data=data, runs=runs):
            for seed, run in enumerate(runs):
                options = {"max_iter": run.epochs, "random_state": seed}
                linear_model.Perceptron(fit_intercept=False, tol=None, **options).fit(*data)

        mine, other = cpu_times(ours, theirs, repeats=3)
        updates = statistics.mean(run.updates for run in runs)
        row(name, f"{updates:.0f}", shown(mine), shown(other), f"{other / mine:.1f}×")


@threadpool_limits.wrap(limits=1)
def main():
    separability()
    wide_tables()
    training()
    histogram()
