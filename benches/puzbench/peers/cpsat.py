"""CP-SAT on one worker, without its linear relaxation, which gains it little on puzzles and often slows it.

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


def new_solver(presolve: bool = True) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = presolve
    solver.parameters.max_time_in_seconds = LIMIT
    solver.parameters.catch_sigint_signal = False
    return solver


def solutions(
    model: cp_model.CpModel, unknowns: Sequence[cp_model.IntVar], most: int | None = None, presolve: bool = True
) -> list[Values] | None:
    """Every solution, or the first `most`. None when time runs out."""
    solver = new_solver(presolve)
    solver.parameters.enumerate_all_solutions = True
    collector = Collector(unknowns, most)
    status = solver.solve(model, collector)
    if status == cp_model.MODEL_INVALID:
        raise ValueError(model.validate())
    complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return sorted(collector.found) if complete or len(collector.found) == most else None
