"""`read_dataset` against `pandas.read_csv`, and the whole `check` command."""

import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from project import python
from timing import bests, cpu_times, heading, row, shown

import tutor

rng = np.random.default_rng(2)
# Linux only. Unlike ru_maxrss, this figure is not inherited from the parent.
PEAK = "print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"


def table(rows):
    X = rng.normal(size=(rows, 20))
    return pd.DataFrame(X).add_prefix("x").assign(kind=np.sign(X @ rng.normal(size=20)))


def peak_megabytes(code):
    return int(python("-c", f"{code}\n{PEAK}").stdout) / 1000


def against_pandas(path):
    frame = table(100_000)
    short = frame.round(4).to_csv(index=False)
    words = frame.round(4).replace({"kind": {-1: "cat", 1: "dog"}})
    named = frame.round(4).assign(x0=[f"bird{number}" for number in frame.index])
    heading("`read_dataset`, 100,000 × 20", "Size", "Time", "`read_csv`", "Ratio", "Memory ratio")
    for name, text in {
        "Four decimals": short,
        "Four decimals, labels as words": words.to_csv(index=False),
        "Full precision": frame.to_csv(index=False),
        "Whole numbers": np.ceil(frame.mul([100] * 20 + [1])).astype(int).to_csv(index=False),
        "Four decimals, labels in Japanese": words.replace({"cat": "猫"}).to_csv(index=False),
        "Four decimals, with a note at the end": short + "Source: made up\n",
        "Four decimals, with a column of names": named.to_csv(index=False),
        "Four decimals, labels in Shift_JIS": words.replace({"cat": "横長"}).to_csv(index=False),
    }.items():
        encoding = "cp932" if "Shift_JIS" in name else "utf-8"
        path.write_text(text, encoding=encoding)
        actions = partial(tutor.read_dataset, path), partial(pd.read_csv, path, encoding=encoding)
        ours, theirs = bests(*actions, repeats=25)
        used = peak_megabytes(f"import tutor; tutor.read_dataset({str(path)!r})")
        floor = peak_megabytes(
            f"import pandas; pandas.read_csv({str(path)!r}, encoding={encoding!r})"
        )
        size, memory = f"{len(text) / 1e6:.0f} MB", f"{used / floor:.2f}× ({used:.0f} MB)"
        row(name, size, shown(ours), shown(theirs), f"{ours / theirs:.1f}×", memory)


def command(path):
    heading("`perceptron-tutor check`, 20 columns", "Reading the file", "Whole command")
    for rows in (1000, 10_000, 100_000):
        table(rows).to_csv(path, index=False, float_format="%.6g")
        actions = (
            partial(tutor.read_dataset, path),
            lambda: python("-m", "tutor", "check", path).check_returncode(),
        )
        row(f"{rows:,} rows", *map(shown, cpu_times(*actions, repeats=3)))


def main():
    warnings.simplefilter("ignore", pd.errors.DtypeWarning)
    with tempfile.TemporaryDirectory() as folder:
        against_pandas(Path(folder, "data.csv"))
        command(Path(folder, "data.csv"))
