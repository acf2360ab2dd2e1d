"""The generators of Simon Tatham's Portable Puzzle Collection, by the CPU time that they report."""

from .. import process
from ..outcome import LONG_LIMIT, Outcome

PUZZLES = 100
"""Many take under a millisecond, and their times vary widely."""


def generate(game: str, parameters: str) -> Outcome:
    """The mean time of a puzzle."""
    command = [f"/usr/games/sgt-{game}", "--generate", str(PUZZLES), "--time-generation", f"{parameters}#1"]
    done = process.run(command, LONG_LIMIT)
    if done is None or done.code != 0:
        raise process.FailedError(f"{' '.join(command)} did not finish")
    seconds = [float(line.rpartition(": ")[2]) for line in done.output.splitlines()]
    if len(seconds) != PUZZLES:
        raise process.FailedError(f"{' '.join(command)} timed {len(seconds)} puzzles")
    return Outcome(sum(seconds) / PUZZLES)
