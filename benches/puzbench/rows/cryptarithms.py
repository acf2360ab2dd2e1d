"""Cryptarithms against CP-SAT. Both list every solution, and the two lists must be the same."""

from .. import standings
from ..bench import Bench
from ..outcome import Outcome, solution_set
from ..peers import cryptarithms
from ..puzc import Puzc
from ..puzzles.kinds import Cryptarithm, Json
from ..report import Table, timing


def additions(bench: Bench) -> Table:
    return compare(bench, "Additions", bench.source.additions(), target=5, worst_loss=2)


def products(bench: Bench) -> Table:
    return compare(bench, "Products, powers and systems", bench.source.products(), target=3)


def compare(
    bench: Bench, title: str, puzzles: list[Cryptarithm], target: float, worst_loss: float | None = None
) -> Table:
    races, too_wide = [], []
    for puzzle in bench.chosen(puzzles):
        if cryptarithms.fits(puzzle):
            races.append(bench.race(puzzle, "CP-SAT", cryptarithms.solve, solve))
            check_count(bench, puzzle, "CP-SAT", races[-1].theirs)
        else:
            too_wide.append(alone(bench, puzzle))
    table = standings.one_row(title, "CP-SAT", races, target, worst_loss)
    if too_wide:
        table.notes.append(f"Left out, since CP-SAT cannot state them in 64 bits: {', '.join(too_wide)}.")
    return table


def alone(bench: Bench, puzzle: Cryptarithm) -> str:
    ours = bench.ours(puzzle.name, lambda puzc: solve(puzc, puzzle))
    bench.log(puzzle.name, f"puzc {timing(ours)}, too wide for CP-SAT")
    if ours is None:
        return puzzle.name
    check_count(bench, puzzle, "puzc", ours)
    return f"{puzzle.name} (puzc {timing(ours)})"


def check_count(bench: Bench, puzzle: Cryptarithm, solver: str, outcome: Outcome) -> None:
    if outcome.answer and puzzle.count is not None:
        bench.agree(puzzle.name, solver, outcome.answer.split()[0], "the corpus", str(puzzle.count))


def solve(puzc: Puzc, puzzle: Cryptarithm) -> Outcome:
    return puzc.without_start_up(["solve", "--all"], puzzle.text, read)


def read(result: Json) -> str:
    letters = (
        {name: digit for name, digit in one["values"].items() if name != "blanks"} for one in result["solutions"]
    )
    return solution_set(map(cryptarithms.assignment, letters))
