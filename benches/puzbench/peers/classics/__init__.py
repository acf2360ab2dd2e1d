"""The classic problems on CP-SAT: one worker, default settings, and for each the model that its users would write."""

import re
from collections.abc import Callable

from ortools.sat.python import cp_model

from ...outcome import SEVERAL, Outcome, best, counted, optimum, timed
from ...puzzles.kinds import Case
from .. import cpsat
from . import arithmetic, arrangements, optimising, tilings

MODELS: dict[str, Callable[[cp_model.CpModel, str], object]] = {
    "all-interval": arrangements.all_interval,
    "assignment": optimising.assignment,
    "chain": arithmetic.chain,
    "change": arithmetic.change,
    "concealed-square": arithmetic.concealed_square,
    "forty-coins": arithmetic.coins,
    "golomb": optimising.golomb,
    "graeco-latin": arrangements.graeco_latin,
    "grocery": arithmetic.grocery,
    "job-shop": optimising.job_shop,
    "knapsack": optimising.knapsack,
    "knight-cover": optimising.knight_cover,
    "langford": arrangements.langford,
    "magic-hexagon": arrangements.magic_hexagon,
    "magic-sequence": arrangements.magic_sequence,
    "magic-square": arrangements.magic_square,
    "mutilated-board": tilings.mutilated_board,
    "peaceful-knights": optimising.peaceful_knights,
    "pentominoes": tilings.pentominoes,
    "right-triangles": arithmetic.right_triangle,
    "six-small-sudoku": arrangements.small_sudoku,
    "taxicab": arithmetic.taxicab,
    "tour": optimising.tour,
    "triangle-of": arithmetic.triangle_of,
}
"""By the problem's name without its size."""


class Tally(cp_model.CpSolverSolutionCallback):
    """Counts solutions without reading them."""

    def __init__(self, most: int | None) -> None:
        super().__init__()
        self.most = most
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == self.most:
            self.stop_search()


def kind(case: Case) -> str:
    return re.sub(r"-[\dx]+$", "", case.name)


def solve(case: Case) -> Outcome:
    return best(lambda: timed(lambda: answer(case)))


def answer(case: Case) -> str | None:
    """None when time runs out."""
    model = cp_model.CpModel()
    MODELS[kind(case)](model, case.text)
    solver = cpsat.default_solver()
    if model.has_objective():
        return optimum(round(solver.objective_value)) if cpsat.completes(solver, model) else None
    solver.parameters.enumerate_all_solutions = True
    tally = Tally(2 if case.several else None)
    complete = cpsat.completes(solver, model, tally)
    if tally.count == tally.most:
        return SEVERAL
    return counted(tally.count) if complete else None
