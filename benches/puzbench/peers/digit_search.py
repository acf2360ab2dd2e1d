"""The plain digit search of models/digit_search.rs, which times itself."""

from functools import cache
from pathlib import Path

from .. import process
from ..outcome import LIMIT, LONG_LIMIT, TIMED_OUT, Outcome, best, solution_set
from ..paths import MODELS, WORK
from ..puzzles.kinds import Cryptarithm


def succeeded(done: process.Finished | None) -> process.Finished | None:
    if done and done.code != 0:
        raise process.FailedError(f"the digit search failed: {done.messages.strip()}")
    return done


@cache
def program() -> Path:
    built = WORK / "digit-search"
    command = ["rustc", "-O", "--edition", "2021", "-o", str(built), str(MODELS / "digit_search.rs")]
    if not succeeded(process.run(command, LONG_LIMIT)):
        raise process.FailedError(f"the digit search did not build in {LONG_LIMIT:g} s")
    return built


def solve(puzzle: Cryptarithm) -> Outcome:
    def once() -> Outcome:
        done = succeeded(process.run([str(program()), puzzle.equations], LIMIT))
        if done is None:
            return TIMED_OUT
        *solutions, seconds = done.output.splitlines()
        return Outcome(float(seconds), solution_set(solutions))

    return best(once)
