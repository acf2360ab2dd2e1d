"""qqwing on whole sets of sudoku, timed as a whole process."""

import re

from .. import process
from ..outcome import LONG_LIMIT, Outcome, best, digest
from ..puzzles.kinds import SudokuSet


def qqwing(*flags: str, text: str = "") -> process.Finished:
    done = process.run(["qqwing", "--one-line", *flags], LONG_LIMIT, text)
    if done is None or done.code != 0:
        raise process.FailedError(f"qqwing {' '.join(flags)} did not finish")
    return done


def grids(output: str) -> list[str]:
    return re.findall(r"^[1-9.]{81}$", output, re.MULTILINE)


def solve(batch: SudokuSet) -> Outcome:
    def once() -> Outcome:
        done = qqwing("--solve", "--count-solutions", text=batch.text)
        unique = done.output.count("is unique") == len(batch.puzzles)
        return Outcome(done.seconds, digest(grids(done.output)) if unique else "not all unique")

    return best(once)


def explain(batch: SudokuSet) -> Outcome:
    def once() -> Outcome:
        done = qqwing("--solve", "--instructions", text=batch.text)
        return Outcome(done.seconds, digest(grids(done.output)))

    return best(once)


def generate(count: int) -> Outcome:
    done = qqwing("--generate", str(count))
    return Outcome(done.seconds, well_posed(grids(done.output)))


def well_posed(puzzles: list[str]) -> str:
    """The answer to "make some sudoku": how many different ones have exactly one solution."""
    report = qqwing("--solve", "--count-solutions", text="".join(f"{line}\n" for line in sorted(set(puzzles)))).output
    return f"{report.count('is unique')} well-posed puzzles"
