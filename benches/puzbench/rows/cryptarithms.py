"""Cryptarithms against CP-SAT and a digit search. Both sides list every solution, and the lists must be the same."""

from .. import standings
from ..bench import Bench
from ..outcome import Outcome, solution_set
from ..peers import cryptarithms, digit_search
from ..puzc import Puzc
from ..puzzles.kinds import Cryptarithm, Json
from ..report import Table, timing


def additions(bench: Bench) -> Table:
    return compare(bench, "Additions", bench.source.additions())


def arithmetic(bench: Bench) -> Table:
    return compare(bench, "Products, powers and systems", bench.source.arithmetic())


def products(bench: Bench) -> Table:
    races = []
    for puzzle in bench.chosen(bench.source.products()):
        races.append(bench.race(puzzle, "digit search", digit_search.solve, solve))
        check_count(bench, puzzle, "the digit search", races[-1].theirs)
    return standings.one_row("Products of words", "digit search", races)


def compare(bench: Bench, title: str, puzzles: list[Cryptarithm]) -> Table:
    races, too_wide = [], []
    for puzzle in bench.chosen(puzzles):
        if cryptarithms.fits(puzzle):
            races.append(bench.race(puzzle, "CP-SAT", cryptarithms.solve, solve))
            check_count(bench, puzzle, "CP-SAT", races[-1].theirs)
        else:
            too_wide.append(alone(bench, puzzle))
    table = standings.one_row(title, "CP-SAT", races)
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
