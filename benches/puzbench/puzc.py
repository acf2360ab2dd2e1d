"""Runs puzc and reads what it prints. Time limits are kept from outside, since --timeout slows the search."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import process
from .outcome import LIMIT, SEVERAL, TIMED_OUT, Outcome, best, counted, optimum
from .puzzles.kinds import Json

Reader = Callable[[Json], str | None]
"""Turns puzc's JSON into the answer that its peer gives."""

ANSWERED = (0, 1)
REFUSED = 2


@dataclass(frozen=True)
class Puzc:
    path: Path

    def run(self, arguments: list[str], text: str, limit: float, into: Path | None = None) -> process.Finished | None:
        return answered(process.run([str(self.path), *arguments, "-"], limit, text, into))

    def footprint(self, arguments: list[str], text: str, limit: float, into: Path | None = None) -> process.Footprint:
        measured = process.footprint([str(self.path), *arguments, "-"], limit, text, into)
        answered(measured.done)
        return measured

    def without_start_up(self, arguments: list[str], text: str, read: Reader) -> Outcome:
        def once() -> Outcome:
            done = self.run([*arguments, "--jobs", "1", "--stats", "--json"], text, LIMIT)
            if done is None:
                return TIMED_OUT
            return Outcome(seconds(done, "total"), read(json.loads(done.output)), presolved=presolved(done))

        return best(once)

    def whole_process(
        self, arguments: list[str], text: str, limit: float, read: Callable[[str], str | None], at_least: int = 1
    ) -> Outcome:
        def once() -> Outcome:
            done = self.run(arguments, text, limit)
            return Outcome(limit, finished=False) if done is None else Outcome(done.seconds, read(done.output))

        return best(once, at_least)

    def count_presolved(self, arguments: list[str], text: str, puzzles: int, limit: float) -> int | None:
        """A run of its own, for the rows that time puzc without --stats."""
        return presolved(self.run([*arguments, "--stats"], text, limit), puzzles)


def answered(done: process.Finished | None) -> process.Finished | None:
    if done and done.code not in ANSWERED:
        raise process.FailedError(
            f"puzc exited with {done.code}: {' '.join((done.messages or done.output).split())[:200]}"
        )
    return done


def conclusion(result: Json) -> str:
    """What one line of --json says of its puzzle, leaving out the solutions."""
    if result["status"] == "optimal":
        return optimum(result["objective"])
    if result["complete"]:
        return counted(int(result["count"]))
    return SEVERAL if result["status"] == "multiple" else str(result["status"])


def presolved(done: process.Finished | None, puzzles: int = 1) -> int | None:
    """How many of the puzzles needed no search. None where --stats does not say."""
    line = re.search(r"^settled by (.*)", done.messages, re.MULTILINE) if done else None
    if line is None:
        return None
    searched = re.search(r"(?:^|, )search(?: (\d+) times)?$", line[1])
    return max(puzzles - int(searched[1] or 1), 0) if searched else puzzles


def statistic(done: process.Finished, name: str) -> float:
    """One line of --stats."""
    found = re.findall(rf"^{name} +([\d.]+)(?: ms)?$", done.messages, re.MULTILINE)
    if not found:
        raise process.FailedError(f"puzc --stats gave no {name}")
    return float(found[-1])


def seconds(done: process.Finished, *phases: str) -> float:
    """Never less than the last place that --stats prints, so that a ratio always exists."""
    return max(sum(statistic(done, phase) for phase in phases), 0.001) / 1000
