import os
import shutil

import pytest
from project import ROOT, SOLVED, python, read, write

import tutor


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Builds a copy of the site as on a machine with Python alone."""
    copy = tmp_path_factory.mktemp("copy")
    for name in ("docs", "exercises", "tutor"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "mkdocs.yml", copy)
    folders = [f for f in os.environ["PATH"].split(os.pathsep) if not shutil.which("npm", path=f)]

    def run(addition="", starter=""):
        dot = "exercises/01_dot/dot.py"
        write(copy / dot, starter or read(ROOT / dot))
        write(copy / "docs/pitfalls.md", read(ROOT / "docs/pitfalls.md") + addition)
        result = python(
            "-m", "mkdocs", "build", "--strict", cwd=copy, env={"PATH": os.pathsep.join(folders)}
        )
        return result, copy / "site"

    return run


def test_without_npm_every_lesson_is_built_and_one_line_says_what_is_left_out(build):
    result, site = build()
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("are left out") == 1
    lessons = [read(page) for page in site.glob("**/lessons/*/index.html")]
    assert len(lessons) == 30
    assert all(
        "<math" in page and "figures/" in page and "data-widget" not in page for page in lessons
    )
    assert not any('href="/' in read(page) for page in site.rglob("index.html"))
    reference = read(site / "reference/index.html")
    assert [name for name in tutor.__all__ if f'id="tutor.{name}"' not in reference] == []


@pytest.mark.parametrize(
    ("addition", "says"),
    [
        ("\n$\\frac{1$\n", "Bad LaTeX"),
        ("\n[gone](notation.md#gone)\n", "#gone"),
        ("\n```pycon\n>>> tutor.dot([1], [1, 2])\n```\n", "An example in pitfalls.md fails"),
    ],
)
def test_a_broken_page_fails_the_strict_build(build, addition, says):
    result, _ = build(addition)
    assert result.returncode != 0 and says in result.stderr


def test_somebodys_answers_are_never_published(build):
    result, _ = build(starter=SOLVED["dot.py"])
    assert result.returncode != 0 and "no longer a blank starter" in result.stdout
