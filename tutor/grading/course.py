"""A course is a folder of steps, in the order of their names."""

import dataclasses
import runpy
import sys
from pathlib import Path

from tutor.grading import answers
from tutor.grading.exercise import Exercise


@dataclasses.dataclass(frozen=True, eq=False)
class Step:
    """An exercise and its place in a course."""

    exercise: Exercise
    definition: Path
    number: int
    of: int

    @property
    def name(self) -> str:
        """The folder's name, such as "01_dot"."""
        return self.definition.parent.name

    @property
    def answer(self) -> Path:
        """The learner's file."""
        return answer_file(self.definition)

    def require_blank(self) -> None:
        """In a clone the starter is also somebody's homework, which must not be handed out."""
        if not answers.is_blank(answers.read(self.answer, "").source, [self.exercise.starter]):
            raise ValueError(
                f"{self.answer} is no longer a blank starter, so it cannot be handed out. "
                "Use a fresh clone, or `git restore` it."
            )


def definitions(course: Path) -> list[Path]:
    """The file that defines each step."""
    found = sorted(path for path in course.glob("*/test_*.py") if path.parent.name[0] not in "._")
    # A learner's own tests may sit beside a definition.
    return [path for path in found if b"tutor.grading" in path.read_bytes()]


def answer_file(definition: Path) -> Path:
    """test_dot.py is answered by dot.py."""
    return definition.with_name(definition.name.removeprefix("test_"))


def load_step(definition: Path, among: list[Path]) -> Step:
    """Run a step's definition. The learner's file is not touched."""
    try:
        exercise = runpy.run_path(str(definition)).get("exercise")
    except Exception as error:
        raise ValueError(
            f"{definition} cannot be loaded: {type(error).__name__}: {error}"
        ) from error
    if not isinstance(exercise, Exercise) or not exercise.tasks:
        raise ValueError(
            f"{definition} must set `exercise = Exercise(...)`, with at least one task."
        )
    name = answer_file(definition).stem
    if not name.isidentifier() or name in {*sys.stdlib_module_names, "numpy", "sympy", "tutor"}:
        raise ValueError(f"Rename {definition}: its answer could not be imported as {name}.")
    twins = [path for path in among if path.name.lower() == definition.name.lower()]
    folder = [path for path in among if path.parent == definition.parent]
    if len(twins) > 1 or len(folder) > 1:
        clash = " and ".join(map(str, twins if len(twins) > 1 else folder))
        raise ValueError(f"Each step needs a folder and a file name of its own: see {clash}.")
    return Step(exercise, definition, among.index(definition) + 1, len(among))


def load_course(course: Path) -> list[Step]:
    """Every step in a folder such as `exercises`."""
    found = definitions(course)
    if not found:
        raise ValueError(
            f"{course} holds no steps. Name the folder that holds 01_dot and the rest."
        )
    return [load_step(definition, found) for definition in found]


def built_in() -> Path:
    """The folder with our `exercises` and `docs`: inside an installed package, or the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "handout" if (package / "handout").is_dir() else package.parent
