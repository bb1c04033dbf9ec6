"""Work out who the students are, from a folder or from a Canvas or Moodle download."""

import collections
import dataclasses
import functools
import re
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from tutor.classroom import archives
from tutor.classroom.archives import Entry
from tutor.grading.answers import plain_name
from tutor.grading.course import Step

MOST_STUDENTS = 20_000
MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?P<name>.*?)_(?:LATE_|late_)?(?P<id>\d+)_(?:(?P<upload>\d+)_(?P<file>.+\.\w+)|(?:text|link)\.html)"
)
WORK = (".zip", ".py", ".ipynb", ".rar", ".7z", ".tar", ".gz", ".tgz")

# The top level of a download: each name, with a slash if it is a folder, and how to list it.
Items = dict[str, Callable[[], list[Entry]]]


@dataclasses.dataclass
class Submission:
    """One student's share of the download. It is listed only when its turn comes."""

    student: str
    items: Items = dataclasses.field(default_factory=dict)

    def entries(self) -> tuple[list[Entry], list[str]]:
        """The files under their own names, and a note on each that a later upload replaced."""
        found: list[Entry] = []
        uploads = collections.defaultdict(list)
        for item, listing in self.items.items():
            match = _lms(item)
            if not match or not match["file"] or item.endswith("/"):
                found += listing()
            elif match.re is MOODLE:
                found += [entry.at(match["file"]) for entry in listing()]
            else:
                uploads[plain_name(match["file"])].append(
                    (int(match["upload"]), match["file"], item)
                )
        notes = []
        for versions in uploads.values():
            *earlier, (_, name, item) = sorted(versions)
            found += [entry.at(name) for entry in self.items[item]()]
            notes += [f"Used {name}, the last of {len(versions)} uploads."] * bool(earlier)
        return found, notes


def find_students(path: Path, steps: Sequence[Step]) -> tuple[list[Submission], list[str]]:
    """Everyone, in order of name, and the loose files that are nobody's work."""
    items = _top_level(path)
    if len(items) == 1 and (only := next(iter(items))).endswith(("/", ".zip")) and not _lms(only):
        inner = _inside(only, items[only])
        if _is_a_class(inner, steps):  # the whole class, wrapped in one more folder or zip
            items = inner
    if _is_one_student(items, steps):
        return [Submission(path.resolve().stem, items)], []

    by_key: dict[tuple[str, str], Submission] = {}
    ignored = []
    for item, listing in sorted(items.items()):
        if match := _lms(item):
            key, student = ("id", match["id"]), f"{match['name']} ({match['id']})"
        elif item.endswith("/") or item.lower().endswith(WORK):
            key, student = ("name", item), re.sub(r"/$|\.zip$", "", item, flags=re.IGNORECASE)
        else:
            ignored.append(item)
            continue
        by_key.setdefault(key, Submission(archives.normal(student))).items[item] = listing
    if not 0 < len(by_key) <= MOST_STUDENTS:
        raise ValueError(
            f"{path} holds {len(by_key):,} submissions. It needs a folder or a zip for each "
            f"student, up to {MOST_STUDENTS:,}."
        )
    counts = collections.Counter(submission.student for submission in by_key.values())
    for submission in by_key.values():
        if counts[submission.student] > 1:
            submission.student = next(iter(submission.items))
    return sorted(by_key.values(), key=lambda s: (s.student.casefold(), s.student)), ignored


def _top_level(path: Path) -> Items:
    if path.is_dir():
        return {
            child.name + "/" * child.is_dir(): functools.partial(
                archives.in_folder, child, child.name
            )
            for child in path.iterdir()
            if not archives.is_litter(child.name)
        }
    try:
        return _grouped(archives.in_zip(zipfile.ZipFile(path)))
    except (zipfile.BadZipFile, FileNotFoundError, UnicodeError):
        raise ValueError(f"{path} is neither a folder nor a readable zip file.") from None


def _grouped(entries: list[Entry]) -> Items:
    groups = collections.defaultdict(list)
    for entry in entries:
        first, slash, _ = entry.path.lstrip("/").partition("/")
        if not archives.is_litter(first):
            groups[first + slash].append(entry)
    return {item: group.copy for item, group in groups.items()}


def _inside(item: str, listing: Callable[[], list[Entry]]) -> Items:
    try:
        entries = listing()
        if item.endswith("/"):
            return _grouped([e.at(e.path[len(item) :]) for e in entries if e.path[len(item) :]])
        return (
            {}
            if entries[0].objection
            else _grouped(archives.in_zip(zipfile.ZipFile(entries[0].open())))
        )
    except (OSError, zipfile.BadZipFile, UnicodeError):
        return {}  # it is graded as one student, whose row gives the reason


def _is_a_class(items: Items, steps: Sequence[Step]) -> bool:
    """Whether these are several people's work: named by an LMS, or each with the same answer."""
    names = {step.answer.name for step in steps}
    holders = collections.Counter(
        name
        for listing in items.values()
        for name in {
            plain_name(entry.path.rpartition("/")[2]) for entry in listing() if "/" in entry.path
        }
        if name in names
    )
    zips = sum(item.lower().endswith(".zip") for item in items)
    has_several = max(holders.values(), default=0) + zips > 1
    return any(map(_lms, items)) or (has_several and not _is_one_student(items, steps))


def _is_one_student(items: Items, steps: Sequence[Step]) -> bool:
    """Whether this is the inside of one submission, as the site's download is."""
    own = {"exercises/", *(f"{s.name}/".lower() for s in steps), *(s.answer.name for s in steps)}
    others = {item.lower() for item in items if item.endswith("/") or item.lower().endswith(".zip")}
    others -= {*own, "docs/", "tests/", "tutor/", "__pycache__/"}
    return not others and not any(map(_lms, items)) and any(item.lower() in own for item in items)


def _lms(item: str) -> re.Match[str] | None:
    return MOODLE.fullmatch(item.removesuffix("/")) or CANVAS.fullmatch(item)
