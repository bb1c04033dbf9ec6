"""The files that grading leaves: grades.csv, the summary, the seed and the feedback."""

import collections
import csv
import dataclasses
import itertools
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from tutor import wording
from tutor.classroom.student import Graded
from tutor.grading import judge
from tutor.grading.course import Step

GRADES, SUMMARY, SEED, FEEDBACK, EARLIER = (
    "grades.csv",
    "summary.txt",
    "seed.txt",
    "feedback",
    "earlier",
)
MOST_MISCONCEPTIONS = 10

# What a spreadsheet would run as a formula, or change into another number or a date.
NOT_KEPT_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|(0\d+|\d{12,}|\d+[eE]\d+|\d+([-/.:]\d+)+)$")


@dataclasses.dataclass(frozen=True, slots=True)
class Row:
    """The little that is kept of each student until the end."""

    student: str
    status: str
    points: tuple[float, ...]
    statuses: tuple[str, ...]
    notes: str
    needs_a_look: bool
    misconceptions: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, graded: Graded) -> "Row":
        """Boil a graded submission down."""
        by_step = graded.marks.items()
        named = {
            (step.name, fault)
            for step, marks in by_step
            for mark in marks
            for fault in mark.diagnosis.splitlines()
        }
        points = tuple(judge.points_of(marks) for _, marks in by_step)
        statuses = tuple(judge.status_of(marks) for _, marks in by_step)
        needs_a_look = bool(graded.remarks) or graded.status in ("ambiguous", "refused")
        faults = tuple(sorted(named))
        return cls(
            graded.student, graded.status, points, statuses, graded.notes, needs_a_look, faults
        )


def write_grades(path: Path, steps: Sequence[Step], rows: Iterable[Row]) -> None:
    """Excel needs the byte-order mark in order to read UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(
            ["student", "status", "total", *(_text(step.name) for step in steps), "notes"]
        )
        # Quoted, a name stays one cell even where the spreadsheet splits on semicolons.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for row in rows:
            points = [round(value, 6) for value in (sum(row.points), *row.points)]
            writer.writerow([_text(row.student), row.status, *points, _text(row.notes)])


def summary(steps: Sequence[Step], rows: Sequence[Row], ignored: Sequence[str]) -> str:
    """Marks by step, and what to teach again."""
    statuses = [status for status in judge.STATUSES if any(status in row.statuses for row in rows)]
    table: list[Sequence[object]] = [("step", "mean", *statuses)]
    for index, step in enumerate(steps):
        mean = sum(row.points[index] for row in rows) / len(rows)
        counts = collections.Counter(row.statuses[index] for row in rows)
        table.append(
            (step.name, f"{mean:.1f}/{step.exercise.points:g}", *(counts[s] for s in statuses))
        )
    common = collections.Counter(pair for row in rows for pair in row.misconceptions)
    ranked = sorted(common, key=lambda pair: (-common[pair], pair))[:MOST_MISCONCEPTIONS]
    again = [(f"  {wording.counted(common[pair], 'student')}", *pair) for pair in ranked]
    mean, possible = (
        sum(sum(row.points) for row in rows) / len(rows),
        sum(s.exercise.points for s in steps),
    )
    unsure = [row.student for row in rows if row.needs_a_look]
    blocks = [
        f"{wording.counted(len(rows), 'student')}, mean {mean:.1f}/{possible:g}",
        wording.table(table),
        f"To teach again, most common first:\n{wording.table(again)}" * bool(again),
        f"See the notes in {GRADES} for: {wording.listing(unsure, 20)}" * bool(unsure),
        f"Left out, as nobody's submission: {wording.listing(ignored, 20)}" * bool(ignored),
    ]
    return wording.as_text("\n\n".join(filter(None, blocks))) + "\n"


def feedback_names(students: Iterable[str]) -> list[str]:
    """A file name for each student that is safe, and distinct, on any system."""
    taken: dict[str, str] = {}
    for student in students:
        stem = re.sub(r"[^\w ,()-]", "_", student).encode()[:150].decode(errors="ignore")
        names = (f"{stem}-feedback{f'-{n}' * (n > 1)}.txt" for n in itertools.count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken[name.casefold()] = name
    return list(taken.values())


def publish(draft: Path, out: Path) -> Path | None:
    """Move a finished run into place. Whatever was there is first kept, in the folder returned."""
    kept = None
    if old := [name for name in (GRADES, SUMMARY, SEED, FEEDBACK) if (out / name).exists()]:
        kept = next(p for n in itertools.count(1) if not (p := out / EARLIER / str(n)).exists())
        kept.mkdir(parents=True)
        for name in old:
            (shutil.copytree if (out / name).is_dir() else shutil.copy2)(out / name, kept / name)
    try:
        (draft / GRADES).replace(out / GRADES)  # first, since it alone is likely to be locked
    except PermissionError:
        raise ValueError(
            f"{out / GRADES} cannot be replaced. Close it, and run this again."
        ) from None
    for name in (SEED, SUMMARY):
        (draft / name).replace(out / name)
    if FEEDBACK in old:
        (out / FEEDBACK).rename(draft / EARLIER)
    (draft / FEEDBACK).rename(out / FEEDBACK)
    return kept


def _text(value: str) -> str:
    value = wording.as_text(value.replace("\n", " "))
    return f"'{value}" if NOT_KEPT_AS_TEXT.match(value) else value
