"""Inputs for property-based tests."""

import numpy as np
from hypothesis import strategies as st

ties = st.sampled_from([1, -1, 0])
rates = st.sampled_from([0.1, 0.5, 1, 3])
whole = st.integers(-4, 4)
tenths = st.integers(-9, 9).map(lambda n: n / 10)


def vectors(size, entries):
    return st.lists(entries, min_size=size, max_size=size)


@st.composite
def labelled(draw, entries=whole, most_rows=8):
    rows, columns = draw(st.integers(1, most_rows)), draw(st.integers(1, 4))
    X = draw(vectors(rows, vectors(columns, entries)))
    return np.array(X, float), np.array(draw(vectors(rows, st.sampled_from([-1, 1]))))
