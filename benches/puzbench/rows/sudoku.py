"""Classic sudoku against qqwing, and variants against CP-SAT. Both sides prove uniqueness."""

from dataclasses import replace
from functools import cache

from .. import standings
from ..bench import Bench
from ..outcome import LONG_LIMIT, Outcome, digest, flat, verdict
from ..peers import qqwing, variants
from ..puzc import Puzc
from ..puzzles.kinds import Json, SudokuSet
from ..report import Table


def classic(bench: Bench) -> Table:
    table = standings.new_table("Classic sudoku")
    for batch in bench.chosen(bench.source.sudoku_sets()):
        race = bench.race(batch, "qqwing", qqwing.solve, solve_batch)
        if batch.solutions:
            bench.agree(batch.name, "qqwing", race.theirs.answer, "the corpus", digest(batch.solutions))
        standings.add_row(table, f"{batch.name}, {len(batch.puzzles):,} puzzles", "qqwing", [race])
    table.notes.append("Each time is one whole process on the whole set.")
    return table


def solve_batch(puzc: Puzc, batch: SudokuSet) -> Outcome:
    def read(output: str) -> str:
        return digest(line.removesuffix("\tunique") for line in output.splitlines())

    outcome = puzc.whole_process(["solve", "--jobs", "1"], batch.text, LONG_LIMIT, read)
    return replace(outcome, presolved=puzc.count_presolved(["solve"], batch.text, len(batch.puzzles), LONG_LIMIT))


def with_variants(bench: Bench) -> Table:
    races = []
    for puzzle in bench.chosen(bench.source.variants()):
        races.append(bench.race(puzzle, "CP-SAT", variants.solve, lambda puzc, one: solve_variant(puzc, one.text)))
        for solver, outcome in (("CP-SAT", races[-1].theirs), ("puzc", races[-1].ours)):
            bench.agree(puzzle.name, solver, outcome.answer if outcome else None, "the corpus", puzzle.solution)
    return standings.one_row("Sudoku variants", "CP-SAT", races)


@cache
def solve_variant(puzc: Puzc, text: str) -> Outcome:
    def read(result: Json) -> str:
        return verdict([flat(solution["values"]["digit"]) for solution in result["solutions"]])

    return puzc.without_start_up(["solve"], text, read)
