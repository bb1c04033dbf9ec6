import pytest
from project import write

import tutor
from tutor.reading import source


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: tutor.read_dataset(
        write(tmp_path / "data.csv", content), **options
    )


@pytest.fixture(params=["as a small file", "as a large file"])
def either_size(request, monkeypatch):
    if "large" in request.param:
        monkeypatch.setattr(source, "LARGE_FILE", 0)
