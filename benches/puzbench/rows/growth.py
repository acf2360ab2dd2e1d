"""How time and memory grow: with the size of the CNF, the number of solutions, and the size of the input."""

import json
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..bench import Bench
from ..outcome import LONG_LIMIT, Outcome, best
from ..paths import MODELS, WORK
from ..process import FailedError
from ..puzc import Puzc, presolved, seconds, statistic
from ..puzzles import made
from ..report import Table, duration, figure, memory, times, timing
from ..standings import settled

QUEENS = (20, 50, 100, 200)
HEADER = ["work", "time", "tenfold time", "ratio", "memory", "tenfold memory", "settled by presolve"]
ENUMERATIONS = {
    "an empty sudoku": "sudoku\n",
    "permutations of 9": "var place[1..9] in 1..9\ndistinct(place)\n",
}


@dataclass(frozen=True)
class Cost:
    outcome: Outcome
    megabytes: float


def queens(n: int) -> str:
    _, rules = (MODELS / "queens.puz").read_text().split("\n", 1)
    return f"let n = {n}\n{rules}"


def compiling(bench: Bench) -> Table:
    table = Table("Compile time against CNF size", ["queens", "clauses", "time", "for each clause"])
    costs = []
    for n in QUEENS if bench.only in "queens" else ():
        if outcome := bench.ours(f"{n} queens", partial(export, text=queens(n))):
            clauses = int(outcome.answer or 1)
            costs.append(outcome.seconds / clauses)
            table.rows.append([str(n), f"{clauses:,}", duration(outcome.seconds), f"{figure(costs[-1] * 1e9)} ns"])
    if len(costs) == len(QUEENS):
        growth = costs[-1] / costs[0]
        table.notes.append("The time is compile, presolve and encode, from `export --stats`.")
        table.notes.append(f"A clause costs {times(growth)} as much at {QUEENS[-1]} queens as at {QUEENS[0]}.")
    return table


def export(puzc: Puzc, text: str) -> Outcome:
    def once() -> Outcome:
        done = puzc.run(["export", "--jobs", "1", "--stats"], text, LONG_LIMIT, into=Path(os.devnull))
        if done is None:
            raise FailedError(f"no export in {LONG_LIMIT:g} s")
        return Outcome(seconds(done, "compile", "presolve", "encode"), str(int(statistic(done, "clauses"))))

    return best(once)


def enumerating(bench: Bench) -> Table:
    table = Table("10,000 solutions against 100,000", HEADER)
    for name, text in ENUMERATIONS.items():
        for command in ("count", "solve"):
            work = f"{command} -n, {name}"
            if bench.only in work:
                costs = [bench.ours(work, partial(cost, text=text, command=command, most=n)) for n in (10**4, 10**5)]
                add_row(table, work, *costs)
    return table


def large_inputs(bench: Bench) -> Table:
    table = Table("An input against one ten times its size", HEADER)
    inputs = {
        "akari, 100×100 and 316×316": map(made.akari, (100, 316)),
        "a sum of 10,000 and 100,000 words": (made.addition(words, 0).text for words in (10**4, 10**5)),
    }
    for work, texts in inputs.items():
        if bench.puzc and bench.only in work:
            add_row(table, work, *(bench.ours(work, partial(cost, text=text)) for text in texts))
    return table


def cost(puzc: Puzc, text: str, command: str = "solve", most: int | None = None) -> Cost:
    """Each of these puzzles has a solution by construction, and at least `most` of them."""
    arguments = [command, "--jobs", "1", "--stats", "--json", *(["-n", str(most)] if most else [])]
    output = WORK / "solutions.json"
    peaks = []

    def once() -> Outcome:
        measured = puzc.footprint(arguments, text, LONG_LIMIT, into=output)
        peaks.append(measured.megabytes)
        if measured.done is None:
            return Outcome(LONG_LIMIT, finished=False)
        count = json.loads(output.read_text())["count"]
        if count == 0 or (most and count != most):
            raise FailedError(f"puzc found {count} solutions")
        return Outcome(seconds(measured.done, "total"), presolved=presolved(measured.done))

    try:
        return Cost(best(once), max(peaks))
    finally:
        output.unlink(missing_ok=True)


def add_row(table: Table, work: str, small: Cost | None, large: Cost | None) -> None:
    if small and large:
        ratio = large.outcome.seconds / small.outcome.seconds
        table.rows.append(
            [
                work,
                timing(small.outcome),
                timing(large.outcome),
                times(ratio),
                memory(small.megabytes),
                memory(large.megabytes),
                settled([small.outcome, large.outcome]),
            ]
        )
