import pytest
from hypothesis import given
from hypothesis import strategies as st

import tutor


@given(st.integers(2, 50), st.integers(1, 6), st.floats(0.001, 0.9), st.integers(0, 99))
def test_random_data_has_the_margin_asked_for(rows, columns, margin, seed):
    found = tutor.separability(*tutor.datasets.separable(rows, columns, margin, seed))
    assert found.margin == pytest.approx(margin)
    assert found.radius <= 1
