"""CP-SAT on one worker.

Outside the classics it runs without its linear relaxation, which gains it little on puzzles and often slows it.
Its presolve is off for the models that are faster without: products, and the Golomb ruler.
"""

from collections.abc import Sequence

from ortools.sat.python import cp_model

from ..outcome import LIMIT

Values = tuple[int, ...]


class Collector(cp_model.CpSolverSolutionCallback):
    """Keeps a set, so that a model's auxiliary variables never make two solutions of one."""

    def __init__(self, unknowns: Sequence[cp_model.IntVar], most: int | None) -> None:
        super().__init__()
        self.unknowns = unknowns
        self.most = most
        self.found: set[Values] = set()

    def on_solution_callback(self) -> None:
        self.found.add(tuple(map(self.value, self.unknowns)))
        if len(self.found) == self.most:
            self.stop_search()


def default_solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = LIMIT
    solver.parameters.catch_sigint_signal = False
    return solver


def new_solver(presolve: bool = True) -> cp_model.CpSolver:
    solver = default_solver()
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = presolve
    return solver


def completes(
    solver: cp_model.CpSolver, model: cp_model.CpModel, callback: cp_model.CpSolverSolutionCallback | None = None
) -> bool:
    """Searches, and says whether the search came to its end."""
    status = solver.solve(model, callback)
    if status == cp_model.MODEL_INVALID:
        raise ValueError(model.validate())
    return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)


def solutions(
    model: cp_model.CpModel, unknowns: Sequence[cp_model.IntVar], most: int | None = None, presolve: bool = True
) -> list[Values] | None:
    """Every solution, or the first `most`. None when time runs out."""
    solver = new_solver(presolve)
    solver.parameters.enumerate_all_solutions = True
    collector = Collector(unknowns, most)
    complete = completes(solver, model, collector)
    return sorted(collector.found) if complete or len(collector.found) == most else None
