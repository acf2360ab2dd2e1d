"""How long a person waits for a rating or a first hint. There is no peer, so each kind of puzzle has a target."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from .. import process, standings
from ..bench import Bench, Plain, Puzzle
from ..outcome import LIMIT, Outcome
from ..puzc import Puzc, answered
from ..puzzles.kinds import ANSWER_NAMES, Json, SudokuSet
from ..report import Table, timing

SUDOKU_SECONDS = {"hard": 1, "hardest": 20, "expert": 1}
"""The sets that are rated. A run without a corpus has only `expert`."""

SAMPLE = 50
MOST_CELLS = 400
HEADER = ["work", "puzzles", "median", "90th percentile", "worst", "target", "within that time", "target is"]


@dataclass(frozen=True)
class Work:
    title: str
    puzzles: Sequence[Puzzle]
    seconds: float
    percent: int
    """How many of the puzzles should take no more than `seconds`."""
    is_hint: bool = False

    @property
    def limit(self) -> float:
        """Beyond the target, so that a miss shows its size."""
        return max(LIMIT, 2 * self.seconds)


def waits(bench: Bench) -> Table:
    table = Table("Rating and hints", HEADER)
    for work in works(bench):
        outcomes = {}
        for puzzle in work.puzzles:
            if outcome := bench.ours(puzzle.name, partial(explain, work, puzzle.text)):
                outcomes[puzzle.name] = outcome
                bench.log(puzzle.name, timing(outcome))
        if outcomes:
            add_row(table, work, outcomes)
    table.notes.append("The CPU time of one whole process, run once. No conclusion may rule out a solution.")
    return table


def works(bench: Bench) -> Iterator[Work]:
    for batch in bench.source.sudoku_sets():
        if batch.name in SUDOKU_SECONDS:
            puzzles = bench.chosen(one_by_one(batch))
            sample = puzzles if bench.full else puzzles[:: max(len(puzzles) // SAMPLE, 1)][:SAMPLE]
            title = f"rate {batch.name} sudoku" + ("" if sample == puzzles else ", a sample")
            yield Work(title, sample, SUDOKU_SECONDS[batch.name], percent=100)
    yield Work("rate sudoku variants", bench.chosen(bench.source.variants()), 5, percent=90)
    pencil = [puzzle for genre in ANSWER_NAMES for puzzle in bench.chosen(bench.source.pencil(genre))]
    small = [puzzle for puzzle in pencil if sum(map(len, puzzle.clues)) <= MOST_CELLS]
    yield Work(f"a first hint, pencil puzzles of up to {MOST_CELLS} cells", small, 0.2, percent=50, is_hint=True)


def one_by_one(batch: SudokuSet) -> list[Plain]:
    return [Plain(f"{batch.name}-{number:04}", f"{line}\n") for number, line in enumerate(batch.puzzles, 1)]


def explain(work: Work, text: str, puzc: Puzc) -> Outcome:
    command = [str(puzc.path), "explain", *(["-n", "1"] if work.is_hint else []), "--jobs", "1", "--json", "-"]
    done = answered(process.run_on_cpu(command, work.limit, text))
    if done is None:
        return Outcome(work.limit, finished=False)
    result = json.loads(done.output)
    if result["status"] == "unique" and not result["steps"]:
        raise process.FailedError("explain gave no step")
    if not work.is_hint and not isinstance(result["rating"], int | float):
        raise process.FailedError("explain gave no rating")
    for solution in result["solutions"]:
        check_steps(result["steps"], solution["values"])
    return Outcome(done.seconds)


def check_steps(steps: list[Json], solution: Json) -> None:
    for step in steps:
        for conclusion in step["conclusions"]:
            if value_of(conclusion["name"], solution) not in conclusion["values"]:
                raise process.FailedError(f"a step rules out a solution at {conclusion['name']}: {step['text'][:200]}")


def value_of(unknown: str, solution: Json) -> object:
    """A solution holds a grid as its rows, and any other array by the names of its indices."""
    array, _, index = unknown.removesuffix("]").partition("[")
    values = solution[array]
    if isinstance(values, list) and (cell := re.fullmatch(r"r(\d+)c(\d+)", index)):
        return values[int(cell[1]) - 1][int(cell[2]) - 1]
    return values[key(index)] if index else values


def key(index: str) -> str:
    """A step writes an edge as the language does, `edge(cell(1/2, 3/2), r1c2)`, and a solution as `r0.5c1.5-r1c2`."""
    index = re.sub(r"(\d+)/2", lambda half: str(int(half[1]) / 2), index)
    index = re.sub(r"cell\(([\d.]+), ([\d.]+)\)", r"r\1c\2", index)
    return re.sub(r"edge\((\S+), (\S+)\)", r"\1-\2", index)


def add_row(table: Table, work: Work, outcomes: dict[str, Outcome]) -> None:
    ranked = sorted(outcomes, key=lambda name: outcomes[name].seconds)
    count = len(work.puzzles)
    within = sum(outcome.seconds <= work.seconds for outcome in outcomes.values())
    percentiles = [ranked[math.ceil(len(ranked) * percent / 100) - 1] for percent in (50, 90, 100)]
    table.rows.append(
        [
            work.title,
            f"{count:,}",
            *(timing(outcomes[name]) for name in percentiles),
            f"{work.percent}% within {work.seconds:g} s",
            f"{within:,} ({within / count:.1%})",
            "met" if 100 * within >= work.percent * count else "missed",
        ]
    )
    slowest = "; ".join(f"{name} ({timing(outcomes[name])})" for name in ranked[::-1][: standings.LISTED])
    table.notes.append(f"{work.title}, the slowest: {slowest}.")
