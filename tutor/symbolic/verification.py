"""Compare each numpy function with its sympy formula, and prove each claim."""

import dataclasses
import inspect
import random
from typing import Any

import tutor
from tutor import wording
from tutor.symbolic import proofs
from tutor.symbolic.explanation import agree
from tutor.symbolic.formulas import FORMULAS

SAMPLES = 12


@dataclasses.dataclass(frozen=True, repr=False)
class Verification:
    """Each check, with what went wrong or "" where it holds. True when all hold."""

    checks: dict[str, str]

    def __bool__(self) -> bool:
        return not any(self.checks.values())

    def __repr__(self) -> str:
        rows = [("FAILS" if why else "ok", check, why) for check, why in self.checks.items()]
        held = sum(not why for why in self.checks.values())
        return f"{wording.table(rows)}\n\n{held} of {len(rows)} checks hold."


def verify() -> Verification:
    """Run every sympy check. The result prints as a table, and is true when all hold.

    Examples:
        >>> bool(verify())
        True
    """
    checks = {f"{key} matches its formula": disagreement(key) for key in FORMULAS}
    for claim in proofs.claims():
        earlier = checks.get(claim.statement, "")
        checks[claim.statement] = earlier if claim.holds() else "not proved"
    return Verification(checks)


def disagreement(key: str) -> str:
    """The first sample on which a function and its formula differ, or "" where there is none."""
    rng = random.Random(key)
    for index in range(SAMPLES):
        arguments = sample(key, rng, size=1 + index % 4, on_the_line=index % 3 == 2)
        try:
            if not agree(getattr(tutor, key)(**arguments), FORMULAS[key](**arguments)):
                return f"differs for {arguments}"
        except Exception as error:
            return f"raises {error!r} for {arguments}"
    return ""


def sample(key: str, rng: random.Random, size: int, on_the_line: bool) -> dict[str, Any]:
    """Arguments for a formula, in quarters, which floats hold exactly so that ties stay ties."""
    parameters = inspect.signature(FORMULAS[key].function).parameters
    size = 2 if key in ("normal_vector", "boundary_slope") else size
    rows = rng.randint(1, 4)

    def vector(length: int) -> list[float]:
        entries = [rng.randint(-20, 20) / 4 for _ in range(length)]
        return entries if any(entries) else vector(length)

    w, x, threshold = vector(size), vector(size), rng.randint(-2, 2) / 2
    if on_the_line and size > 1:
        w[1], threshold = 0.0, 0.0
        w[0], x = w[0] or 1.0, [0.0, x[1] or 1.0, *[0.0] * (size - 2)]
    labels = [rng.choice([0 if key == "delta_update" else -1, 1]) for _ in range(rows)]
    choices = {
        **{"w": w, "v": w, "direction": w, "x": x, "X": [vector(size) for _ in range(rows)]},
        **{"y": labels if "X" in parameters else labels[0], "tie": rng.choice([1, -1, 0])},
        **{"z": threshold if on_the_line else x[0], "threshold": threshold},
        **{name: rng.randint(1, 12) / 4 for name in ("rate", "radius", "margin")},
        **{"hidden": [vector(size + 1) for _ in range(rows)], "output": vector(rows + 1)},
    }
    return {name: choices[name] for name in parameters}
