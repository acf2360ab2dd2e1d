"""MiniZinc with Gecode on the models in models/."""

import re

from .. import process
from ..outcome import LIMIT, TIMED_OUT, Outcome, best, verdict
from ..paths import MODELS

COMPLETE = "=========="


def minizinc(name: str, *flags: str) -> process.Finished | None:
    done = process.run(["minizinc", "--solver", "gecode", "-a", *flags, str(MODELS / f"{name}.mzn")], LIMIT)
    if done and COMPLETE not in done.output:
        raise process.FailedError(f"minizinc did not finish {name}: {done.messages}")
    return done


def solve(name: str) -> Outcome:
    """Gecode's own time. Flattening is left out, since most of it is MiniZinc's start-up."""

    def count_or_optimum() -> Outcome:
        done = minizinc(name, "--statistics")
        if done is None:
            return TIMED_OUT
        seconds = sum(map(float, re.findall(r"(?:initTime|solveTime)=(\S+)", done.output)))
        objectives = re.findall(r"^objective (\d+)", done.output, re.MULTILINE)
        return Outcome(seconds, objectives[-1] if objectives else str(done.output.count("----------")))

    return best(count_or_optimum)


def whole_process(name: str) -> Outcome:
    done = minizinc(name)
    if done is None:
        return TIMED_OUT
    return Outcome(done.seconds, verdict(re.findall(r"^\d.*", done.output, re.MULTILINE)))
