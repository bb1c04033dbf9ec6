import doctest
import importlib
import inspect
import pkgutil

import pytest
from project import python

import tutor

MODULES = ["tutor"] + [
    found.name
    for found in pkgutil.walk_packages(tutor.__path__, "tutor.")
    if "__" not in found.name
]


@pytest.mark.parametrize(
    "name", [name for name in MODULES if ">>>" in inspect.getsource(importlib.import_module(name))]
)
def test_the_examples_in_docstrings_run(name):
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted and not result.failed


def test_tab_completion_and_the_tour_show_every_public_name():
    assert dir(tutor) == sorted(tutor.__all__)
    assert [name for name in tutor.__all__ if name not in tutor.__doc__] == []
    assert all(getattr(tutor, name).__doc__ for name in tutor.__all__)


def test_help_fits_on_one_screen():
    page = python("-c", "import tutor; help(tutor)").stdout
    assert "tutor.explain(tutor.update" in page
    assert len(page.splitlines()) <= 50


def test_heavy_libraries_wait_until_needed():
    program = (
        "import sys, tutor; X, y = tutor.datasets.xor_gate();"
        "print(tutor.check_convergence(tutor.with_bias(X), y), file=sys.stderr);"
        "print({'sympy', 'matplotlib', 'scipy', 'pytest'} & set(sys.modules))"
    )
    assert python("-c", program).stdout == "set()\n"
