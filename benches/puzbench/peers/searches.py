"""Queens, the Golomb ruler and the magic square on CP-SAT, each as models/ states it for the other solvers."""

from collections.abc import Callable
from itertools import combinations, pairwise

from ortools.sat.python import cp_model

from ..outcome import Outcome, best, timed
from . import cpsat


def solve(name: str) -> Outcome:
    return best(lambda: timed(MODELS[name]))


def count(model: cp_model.CpModel, unknowns: list[cp_model.IntVar]) -> str | None:
    found = cpsat.solutions(model, unknowns)
    return None if found is None else str(len(found))


def queens(n: int = 10) -> str | None:
    model = cp_model.CpModel()
    queen = [model.new_int_var(1, n, "") for _ in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different([column + slope * row for row, column in enumerate(queen)])
    return count(model, queen)


def golomb_ruler(n: int = 8) -> str | None:
    model, solver = cp_model.CpModel(), cpsat.new_solver(presolve=False)
    mark = [model.new_int_var(0, n * n, "") for _ in range(n)]
    model.add(mark[0] == 0)
    for a, b in pairwise(mark):
        model.add(a < b)
    gaps = []
    for a, b in combinations(mark, 2):
        gaps.append(model.new_int_var(1, n * n, ""))
        model.add(gaps[-1] == b - a)
    model.add_all_different(gaps)
    model.add(gaps[0] < gaps[-1])
    model.minimize(mark[-1])
    return str(solver.value(mark[-1])) if solver.solve(model) == cp_model.OPTIMAL else None


def magic_square(n: int = 4) -> str | None:
    model = cp_model.CpModel()
    cell = [model.new_int_var(1, n * n, "") for _ in range(n * n)]
    model.add_all_different(cell)
    rows = [cell[i * n : i * n + n] for i in range(n)]
    columns = [cell[i::n] for i in range(n)]
    for line in [*rows, *columns, cell[:: n + 1], cell[n - 1 : -1 : n - 1]]:
        model.add(sum(line) == n * (n * n + 1) // 2)
    return count(model, cell)


MODELS: dict[str, Callable[[], str | None]] = {
    "queens": queens,
    "golomb-ruler": golomb_ruler,
    "magic-square": magic_square,
}
