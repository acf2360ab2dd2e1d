"""One timed answer, and the rules of timing that puzc and its peers share."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

LIMIT = float(os.environ.get("PUZC_SECONDS", "10"))
"""Seconds allowed for one puzzle. A run that needs more counts as exactly this long."""

LONG_LIMIT = 120.0
"""Seconds allowed for a batch or a scale run."""

NO_SOLUTION = "no solution"
SEVERAL = "several solutions"


@dataclass(frozen=True)
class Outcome:
    seconds: float
    answer: str | None = None
    """In a form that every solver of the row shares, or None where there is nothing to compare."""
    finished: bool = True
    presolved: int | None = None
    """How many of the run's puzzles puzc's presolve settled alone, or None where the solver does not say."""


TIMED_OUT = Outcome(LIMIT, finished=False)


def repeats(seconds: float) -> int:
    """How many runs to take the best of: noise matters most to the shortest."""
    return 5 if seconds < 0.01 else 3 if seconds < 0.1 else 1


def best(run: Callable[[], Outcome], at_least: int = 1) -> Outcome:
    first = run()
    if not first.finished:
        return first
    others = [run() for _ in range(max(repeats(first.seconds), at_least) - 1)]
    return min([first, *others], key=lambda outcome: outcome.seconds)


def timed(solve: Callable[[], str | None]) -> Outcome:
    """Times an in-process solver, which returns None when it runs out of time."""
    start = time.perf_counter()
    answer = solve()
    seconds = time.perf_counter() - start
    return TIMED_OUT if answer is None or seconds > LIMIT else Outcome(seconds, answer)


def digest(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:12]


def solution_set(solutions: Iterable[str]) -> str:
    """The answer to "list every solution", whatever the order."""
    ordered = sorted(solutions)
    return f"{len(ordered)} solutions ({digest(ordered)})"


def counted(count: int) -> str:
    """The answer to "count the solutions"."""
    return f"{count} solutions"


def optimum(objective: int) -> str:
    """The answer to "find the best solution, and prove that it is"."""
    return f"an optimum of {objective}"


def verdict(solutions: list[str]) -> str:
    """The answer to "solve it, and prove that the solution is the only one"."""
    return NO_SOLUTION if not solutions else solutions[0] if len(solutions) == 1 else SEVERAL


def flat(rows: Iterable[Iterable[object]]) -> str:
    """A filled grid as an answer. False and an absent entry are both 0."""
    cells = (int(cell) if isinstance(cell, bool) else cell or 0 for row in rows for cell in row)
    return " ".join(map(str, cells))


def partition(labels: list[list[str]]) -> str:
    """Regions as an answer: numbered in reading order, since their labels mean nothing."""
    numbers: dict[str, int] = {}
    return flat([numbers.setdefault(label, len(numbers)) for label in row] for row in labels)
