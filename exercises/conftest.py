"""Turns the homework grader on for this folder."""

from pathlib import Path

import pytest

from tutor.grading.plugin import pytest_addoption, switch_on

__all__ = ["pytest_addoption"]


def pytest_configure(config: pytest.Config) -> None:
    switch_on(config, Path(__file__).parent)
