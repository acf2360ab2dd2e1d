"""Pencil puzzles on puzzlekit, to the first solution, with its own models and settings on one worker."""

import multiprocessing
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from puzzlekit.solvers import get_solver_class

from ..outcome import LIMIT, NO_SOLUTION, TIMED_OUT, Outcome, best, flat, partition, timed
from ..puzzles.kinds import Json, Pencil

Grid = list[list[str]]

NAMES = {"kenken": "ken_ken", "skyscrapers": "skyscraper"}
TOKENS = {
    "akari": {"#": "x"},
    "binairo": {"0": "1", "1": "2"},
    "kakuro": {".": "0", "#": "-"},
}


def solve(puzzle: Pencil) -> Outcome:
    solver = get_solver_class(NAMES.get(puzzle.genre, puzzle.genre))
    outcome = bounded(lambda: run(solver, puzzle))
    if puzzle.genre == "binairo" and repeats_a_line(outcome, len(puzzle.clues[0])):
        return bounded(lambda: run(with_distinct_lines(solver), puzzle))
    return outcome


def bounded(measure: Callable[[], Outcome]) -> Outcome:
    """Measures in a child process, since puzzlekit's own limit leaves out the building of its model."""

    def report(pipe: Connection) -> None:
        pipe.send(best(measure))

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=report, args=(sender,))
    child.start()
    sender.close()
    try:
        outcome: Outcome = receiver.recv() if receiver.poll(LIMIT + 0.1) else TIMED_OUT
    finally:
        child.kill()
        child.join()
        receiver.close()
    return outcome


def run(solver: Any, puzzle: Pencil) -> Outcome:
    given = arguments(puzzle)
    result: Json = {}

    def first_solution() -> str | None:
        result.update(solver(**given).solve({"num_workers": 1, "time_limit_sec": LIMIT}).solution_data)
        return None if result["status"] in ("Timeout", "Unknown") else str(result["status"])

    outcome = timed(first_solution)
    if outcome.answer in ("Optimal", "Feasible"):
        return Outcome(outcome.seconds, answer(puzzle.genre, result["solution_grid"].matrix))
    return Outcome(outcome.seconds, NO_SOLUTION) if outcome.answer == "Infeasible" else outcome


def arguments(puzzle: Pencil) -> Json:
    tokens = {".": "-"} | TOKENS.get(puzzle.genre, {})
    grid = [[tokens.get(cell, cell).replace("\\", ",") for cell in row] for row in puzzle.clues]
    given: Json = {"num_rows": len(grid), "num_cols": len(grid[0]), "grid": grid}
    extras = puzzle.extras
    match puzzle.genre:
        case "kenken":
            given["region_grid"] = extras["regions"]
        case "starbattle":
            given |= {"region_grid": extras["regions"], "num_stars": extras["stars"]}
        case "nonogram":
            given["rows"] = [list(map(str, runs)) for runs in extras["row_clues"]]
            given["cols"] = [list(map(str, runs)) for runs in extras["col_clues"]]
        case "skyscrapers":
            given |= {"val": len(grid), "diagonal": False}
            for key in ("cols_top", "cols_bottom", "rows_left", "rows_right"):
                given[key] = [str(clue or "-") for clue in extras[key.split("_")[1]]]
    return given


def answer(genre: str, grid: Grid) -> str:
    match genre:
        case "akari":
            return flat([cell == "o" for cell in row] for row in grid)
        case "hitori" | "nonogram" | "nurikabe" | "starbattle":
            return flat([cell == "x" for cell in row] for row in grid)
        case "binairo":
            return flat([cell == "2" for cell in row] for row in grid)
        case "shikaku":
            return partition(grid)
        case "masyu":
            across = [["e" in cell for cell in row[:-1]] for row in grid]
            return flat(across + [["s" in cell for cell in row] for row in grid[:-1]])
        case "slitherlink":
            return loop_on_sides(grid)
    return flat(numbers(grid))


def numbers(grid: Grid) -> list[list[int]]:
    return [[int(cell) if cell.isdigit() else 0 for cell in row] for row in grid]


def loop_on_sides(grid: Grid) -> str:
    """puzzlekit gives each cell's sides as the bits of one number."""
    top, left, bottom, right = 8, 4, 2, 1
    sides = numbers(grid)
    across = [[cell & top > 0 for cell in row] for row in sides] + [[cell & bottom > 0 for cell in sides[-1]]]
    down = [[cell & left > 0 for cell in row] + [row[-1] & right > 0] for row in sides]
    return flat(across + down)


def repeats_a_line(outcome: Outcome, width: int) -> bool:
    cells = (outcome.answer or "").split()
    rows = [tuple(cells[start : start + width]) for start in range(0, len(cells), width)]
    columns = list(zip(*rows, strict=True))
    return len(set(rows)) < len(rows) or len(set(columns)) < len(columns)


def with_distinct_lines(binairo: Any) -> Any:
    """puzzlekit has the rule that lines differ, switched off. It pays for it only where a puzzle needs it."""

    def add_rules(solver: Any) -> None:
        binairo._add_constr(solver)
        solver._add_unique_row_col_constr()

    return type(binairo.__name__, (binairo,), {"_add_constr": add_rules})
