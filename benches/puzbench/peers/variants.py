"""Sudoku variants on CP-SAT: one integer a cell, AllDifferent, linear sums, and tables for pairs."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise, product

from ortools.sat.python import cp_model

from ..outcome import Outcome, best, flat, timed, verdict
from ..puzzles.kinds import Json, Variant
from . import cpsat

Cell = tuple[int, int]
Digits = list[cp_model.IntVar]
Comparison = cp_model.BoundedLinearExpression | bool

CELLS = [(r, c) for r in range(9) for c in range(9)]
DIGITS = range(1, 10)
BESIDE = ((0, 1), (1, 0))
MOVES = {"antiknight": ((1, 2), (2, 1), (1, -2), (2, -1)), "antiking": ((1, 1), (1, -1))}
MARKS: dict[str, Callable[[int, int], bool]] = {
    "white": lambda a, b: abs(a - b) == 1,
    "black": lambda a, b: a == 2 * b or b == 2 * a,
    "x": lambda a, b: a + b == 10,
    "v": lambda a, b: a + b == 5,
}
STRICT = {"strict_kropki": ("white", "black"), "strict_xv": ("x", "v")}


def solve(puzzle: Variant) -> Outcome:
    def two_solutions() -> str | None:
        board = Board(puzzle)
        found = cpsat.solutions(board.model, board.at(CELLS), most=2)
        return None if found is None else verdict([flat([values]) for values in found])

    return best(lambda: timed(two_solutions))


def cells(names: Iterable[str]) -> list[Cell]:
    return [(int(name[1]) - 1, int(name[3]) - 1) for name in names]


def pairs(moves: Iterable[Cell]) -> list[list[Cell]]:
    return [[(r, c), (r + i, c + j)] for i, j in moves for r, c in CELLS if r + i < 9 and 0 <= c + j < 9]


class Board:
    def __init__(self, puzzle: Variant) -> None:
        self.model = cp_model.CpModel()
        self.constraints = puzzle.constraints
        self.digit = {cell: self.model.new_int_var(1, 9, "") for cell in CELLS}
        self.region = {(r, c): str(r // 3 * 3 + c // 3) for r, c in CELLS}
        for constraint in self.constraints:
            if constraint["type"] == "jigsaw":
                self.region = dict(zip(CELLS, constraint["regions"], strict=True))
        for cell, given in zip(CELLS, puzzle.givens, strict=True):
            if given != ".":
                self.model.add(self.digit[cell] == int(given))
        self.houses(lambda cell: cell[0])
        self.houses(lambda cell: cell[1])
        self.houses(self.region.get)
        for constraint in self.constraints:
            if "cells" in constraint:
                self.clue(constraint, self.at(cells(constraint["cells"])))
            else:
                self.whole_grid(constraint)

    def at(self, places: Iterable[Cell]) -> Digits:
        return [self.digit[cell] for cell in places]

    def houses(self, label: Callable[[Cell], object]) -> None:
        for house in dict.fromkeys(map(label, CELLS)):
            self.model.add_all_different(self.at(cell for cell in CELLS if label(cell) == house))

    def table(self, pair: Iterable[cp_model.IntVar], allowed: Callable[[int, int], bool]) -> None:
        self.model.add_allowed_assignments(list(pair), [(a, b) for a, b in product(DIGITS, DIGITS) if allowed(a, b)])

    def truth(self, holds: Comparison, fails: Comparison) -> cp_model.IntVar:
        literal = self.model.new_bool_var("")
        self.model.add(holds).only_enforce_if(literal)
        self.model.add(fails).only_enforce_if(~literal)
        return literal

    def equals(self, digit: cp_model.IntVar, value: int) -> cp_model.IntVar:
        return self.truth(digit == value, digit != value)

    def whole_grid(self, constraint: Json) -> None:
        match kind := constraint["type"]:
            case "jigsaw":
                pass
            case "diagonal":
                main = constraint["which"] == "main"
                self.model.add_all_different(self.at((i, i if main else 8 - i) for i in range(9)))
            case "antiknight" | "antiking":
                for a, b in pairs(MOVES[kind]):
                    self.model.add(self.digit[a] != self.digit[b])
            case "nonconsecutive":
                for pair in pairs(BESIDE):
                    self.table(self.at(pair), lambda a, b: abs(a - b) > 1)
            case "windoku":
                for top, left in product((1, 5), (1, 5)):
                    self.model.add_all_different(self.at((top + i // 3, left + i % 3) for i in range(9)))
            case "disjoint":
                self.houses(lambda cell: (cell[0] % 3, cell[1] % 3))
            case "strict_kropki" | "strict_xv":
                marks = STRICT[kind]
                marked = [sorted(cells(other["cells"])) for other in self.constraints if other["type"] in marks]
                for pair in pairs(BESIDE):
                    if pair not in marked:
                        self.table(self.at(pair), lambda a, b: not any(MARKS[mark](a, b) for mark in marks))
            case _:
                raise ValueError(f"no CP-SAT model for {kind}")

    def clue(self, clue: Json, line: Digits) -> None:
        model = self.model
        match kind := clue["type"]:
            case "cage":
                model.add_all_different(line)
                if clue["sum"] is not None:
                    model.add(sum(line) == clue["sum"])
            case "littlekiller":
                model.add(sum(line) == clue["sum"])
            case "thermo":
                for a, b in pairwise(line):
                    model.add(a < b)
            case "greater":
                model.add(line[0] > line[1])
            case "arrow":
                circle = reversed(self.at(cells(clue["circle"])))
                model.add(sum(line) == sum(10**place * digit for place, digit in enumerate(circle)))
            case "whisper":
                for pair in pairwise(line):
                    self.table(pair, lambda a, b: abs(a - b) >= clue["difference"])
            case "renban":
                lowest = model.new_int_var(1, 10 - len(line), "")
                model.add_all_different(line)
                for digit in line:
                    model.add_linear_constraint(digit - lowest, 0, len(line) - 1)
            case "palindrome":
                for i in range(len(line) // 2):
                    model.add(line[i] == line[-1 - i])
            case "between":
                rising = self.truth(line[0] < line[-1], line[0] >= line[-1])
                for digit in line[1:-1]:
                    for low, high, literal in ((line[0], line[-1], rising), (line[-1], line[0], ~rising)):
                        model.add(low < digit).only_enforce_if(literal)
                        model.add(digit < high).only_enforce_if(literal)
            case "regionsum":
                pieces = [sum(self.at(piece)) for _, piece in groupby(cells(clue["cells"]), self.region.get)]
                for one, other in pairwise(pieces):
                    model.add(one == other)
            case "white" | "black" | "x" | "v":
                self.table(line, MARKS[kind])
            case "odd" | "even":
                parity = cp_model.Domain.from_values(list(DIGITS[kind == "even" :: 2]))
                for digit in line:
                    model.add_linear_expression_in_domain(digit, parity)
            case "quad":
                for value, times in Counter[int](clue["digits"]).items():
                    model.add(sum(self.equals(digit, value) for digit in line) >= times)
            case "sandwich":
                self.sandwich(line, clue["sum"])
            case "xsum":
                for length in DIGITS:
                    model.add(sum(line[:length]) == clue["sum"]).only_enforce_if(self.equals(line[0], length))
            case "skyscraper":
                self.skyscraper(line, clue["count"])
            case _:
                raise ValueError(f"no CP-SAT model for {kind}")

    def sandwich(self, line: Digits, total: int) -> None:
        crusts = [self.model.new_bool_var("") for _ in line]
        for digit, crust in zip(line, crusts, strict=True):
            self.model.add_linear_expression_in_domain(digit, cp_model.Domain.from_values([1, 9])).only_enforce_if(
                crust
            )
            self.model.add_linear_constraint(digit, 2, 8).only_enforce_if(~crust)
        for end in range(9):
            for start in range(end):
                self.model.add(sum(line[start + 1 : end]) == total).only_enforce_if([crusts[start], crusts[end]])

    def skyscraper(self, line: Digits, count: int) -> None:
        tallest, seen = line[0], []
        for digit in line[1:]:
            seen.append(self.truth(digit > tallest, digit < tallest))
            before, tallest = tallest, self.model.new_int_var(1, 9, "")
            self.model.add_max_equality(tallest, [before, digit])
        self.model.add(1 + sum(seen) == count)
