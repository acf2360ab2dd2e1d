"""The pencil genres that puzzlekit lacks, on CP-SAT and likewise to the first solution."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from ortools.sat.python import cp_model

from ..outcome import NO_SOLUTION, Outcome, best, flat, timed
from ..puzzles.kinds import Pencil
from . import cpsat

Cell = tuple[int, int]
Grid = list[list[cp_model.LinearExprT]]


def solve(puzzle: Pencil) -> Outcome:
    def first_solution() -> str | None:
        model, solver = cp_model.CpModel(), cpsat.new_solver()
        grid = GENRES[puzzle.genre](model, puzzle)
        status = solver.solve(model)
        if status == cp_model.UNKNOWN:
            return None
        return NO_SOLUTION if status == cp_model.INFEASIBLE else flat(map(solver.value, row) for row in grid)

    return best(lambda: timed(first_solution))


def futoshiki(model: cp_model.CpModel, puzzle: Pencil) -> Grid:
    size = len(puzzle.clues)
    grid: Grid = [
        [model.new_int_var(1, size, "") if cell == "." else int(cell) for cell in row] for row in puzzle.clues
    ]
    for line in [*grid, *zip(*grid, strict=True)]:
        model.add_all_different(line)
    for (r, c), (i, j) in puzzle.extras["greater"]:
        model.add(grid[r][c] > grid[i][j])
    return grid


def hashi(model: cp_model.CpModel, puzzle: Pencil) -> Grid:
    """Connected by a flow: the first island sends one unit to each of the others, over bridges."""
    clues = puzzle.clues
    height, width = len(clues), len(clues[0])
    islands = [(r, c) for r in range(height) for c in range(width) if clues[r][c] != "."]
    links = [(a, b) for a, b in pairwise(islands) if a[0] == b[0]]
    links += [(a, b) for a, b in pairwise(sorted(islands, key=lambda cell: cell[::-1])) if a[1] == b[1]]
    across: Grid = [[0] * (width - 1) for _ in range(height)]
    down: Grid = [[0] * width for _ in range(height - 1)]
    ends: dict[Cell, list[cp_model.IntVar]] = defaultdict(list)
    over: dict[Cell, list[cp_model.IntVar]] = defaultdict(list)
    inflow: dict[Cell, list[cp_model.LinearExpr]] = defaultdict(list)
    for a, b in links:
        bridges, used = model.new_int_var(0, 2, ""), model.new_bool_var("")
        flow = model.new_int_var(-len(islands), len(islands), "")
        model.add(bridges > 0).only_enforce_if(used)
        model.add(bridges == 0).only_enforce_if(~used)
        model.add(flow == 0).only_enforce_if(~used)
        for island, sign in ((a, -1), (b, 1)):
            ends[island].append(bridges)
            inflow[island].append(sign * flow)
        steps = [(r, c) for r in range(a[0], b[0] + 1) for c in range(a[1], b[1] + 1)][:-1]
        for r, c in steps:
            (across if a[0] == b[0] else down)[r][c] = bridges
        for cell in steps[1:]:
            over[cell].append(used)
    for crossing in over.values():
        model.add_at_most_one(crossing)
    for r, c in islands:
        model.add(sum(ends[r, c]) == int(clues[r][c]))
    for island in islands[1:]:
        model.add(sum(inflow[island]) == 1)
    return across + down


GENRES: dict[str, Callable[[cp_model.CpModel, Pencil], Grid]] = {"futoshiki": futoshiki, "hashi": hashi}
