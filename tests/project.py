"""The checkout, as the tests see it."""

import contextlib
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tutor.grading import answers, judge
from tutor.grading.course import load_course

ROOT = Path(__file__).parents[1]
SOLUTIONS = ROOT / "tests" / "solutions"
STEPS = load_course(ROOT / "exercises")
STEP = {step.answer.name: step for step in STEPS}


def read(path):
    return path.read_text(encoding="utf-8")


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


SOLVED = {name: read(SOLUTIONS / name) for name in STEP}


def grade(run, name, source, seed=judge.PUBLIC_SEED, others=SOLVED):
    """The marks for one file, with the other steps solved."""
    files = {**others, name: source}
    found = {
        key: answers.decode(key, text if isinstance(text, bytes) else text.encode())
        for key, text in files.items()
    }
    return judge.grade(STEP[name].exercise, name, found, run, seed)


def python(*arguments, cwd=ROOT, env=None, **options):
    """Run this Python, as a user would from a terminal."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        check=False,
        **options,
    )


def survivors(pids, seconds=10):
    """The processes that are still running after a wait for them to end."""

    def is_running(pid):
        with contextlib.suppress(psutil.NoSuchProcess):
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.monotonic() + seconds
    while (pids := list(filter(is_running, pids))) and time.monotonic() < deadline:
        time.sleep(0.02)
    return pids
