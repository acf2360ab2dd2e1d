"""Cryptarithms on CP-SAT: AllDifferent, one weighted sum a comparison, and one variable a product.

Fractions are cross-multiplied, and an unknown exponent is a table.
"""

import ast
import operator
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from ortools.sat.python import cp_model

from ..outcome import Outcome, best, solution_set, timed
from ..puzzles.kinds import Cryptarithm
from . import cpsat

WIDEST = 2**62
COMPARISONS: dict[type[ast.cmpop], Callable[[Any, int], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class TooWideError(Exception):
    """The puzzle needs numbers that CP-SAT's 64 bits do not hold."""


@dataclass(frozen=True)
class Sum:
    """A constant plus weighted variables, named by their index in the model."""

    constant: int = 0
    weights: dict[int, int] = field(default_factory=dict)

    def scaled(self, factor: int) -> "Sum":
        return Sum(self.constant * factor, {index: weight * factor for index, weight in self.weights.items()})

    def plus(self, other: "Sum", sign: int = 1) -> "Sum":
        weights = dict(self.weights)
        for index, weight in other.weights.items():
            weights[index] = weights.get(index, 0) + sign * weight
        return Sum(self.constant + sign * other.constant, weights)


ONE = Sum(1)
Fraction = tuple[Sum, Sum]


def solve(puzzle: Cryptarithm) -> Outcome:
    comparisons = parse(puzzle.equations)

    def every_solution() -> str | None:
        built = Builder(puzzle, comparisons)
        letters = built.variables[: len(built.letters)]
        found = cpsat.solutions(built.model, letters, presolve=len(letters) == len(built.variables))
        if found is None:
            return None
        return solution_set(assignment(dict(zip(built.letters, values, strict=True))) for values in found)

    return best(lambda: timed(every_solution))


def fits(puzzle: Cryptarithm) -> bool:
    try:
        return not Builder(puzzle, parse(puzzle.equations)).model.validate()
    except TooWideError:
        return False


def assignment(digits: dict[str, int]) -> str:
    return " ".join(f"{letter}={digit}" for letter, digit in sorted(digits.items()))


def parse(equations: str) -> list[ast.expr]:
    python = re.sub(r"(?<![<>!])=", "==", equations).replace("^", "**")
    return [ast.parse(part.strip(), mode="eval").body for part in python.split(";")]


class Builder:
    def __init__(self, puzzle: Cryptarithm, comparisons: list[ast.expr]) -> None:
        self.model = cp_model.CpModel()
        self.base = puzzle.base
        self.variables: list[cp_model.IntVar] = []
        self.ranges: list[tuple[int, int]] = []
        self.named: dict[str, int] = {}
        words = re.findall(r"[A-Z]+", puzzle.equations)
        leading = {word[0] for word in words if len(word) > 1}
        letters = sorted(set("".join(words)))
        self.letters = {letter: self.new(int(letter in leading), self.base - 1) for letter in letters}
        self.model.add_all_different(self.variables)
        for comparison in comparisons:
            self.require(comparison)

    def new(self, low: int, high: int) -> int:
        if max(-low, high) >= WIDEST:
            raise TooWideError
        self.variables.append(self.model.new_int_var(low, high, ""))
        self.ranges.append((low, high))
        return len(self.variables) - 1

    def bounds(self, total: Sum) -> tuple[int, int]:
        ends = [[weight * end for end in self.ranges[index]] for index, weight in total.weights.items()]
        return total.constant + sum(map(min, ends)), total.constant + sum(map(max, ends))

    def linear(self, total: Sum) -> cp_model.LinearExpr:
        if max(map(abs, [total.constant, *total.weights.values()])) >= WIDEST:
            raise TooWideError
        variables = [self.variables[index] for index in total.weights]
        return cp_model.LinearExpr.weighted_sum(variables, list(total.weights.values())) + total.constant

    def variable(self, total: Sum) -> cp_model.IntVar:
        """One variable that equals the sum, shared by every use of it."""
        if total.constant == 0 and list(total.weights.values()) == [1]:
            return self.variables[next(iter(total.weights))]
        key = repr(total)
        if key not in self.named:
            self.named[key] = self.new(*self.bounds(total))
            self.model.add(self.variables[-1] == self.linear(total))
        return self.variables[self.named[key]]

    def require(self, node: ast.expr) -> None:
        match node:
            case ast.Compare(left, [sign], [right]):
                (a, b), (c, d) = self.value(left), self.value(right)
                if min(self.bounds(b)[0], self.bounds(d)[0]) < 0 and not isinstance(sign, ast.Eq | ast.NotEq):
                    raise ValueError("no CP-SAT model for an inequality whose divisor may be negative")
                difference = self.times(a, d).plus(self.times(c, b), -1)
                self.model.add(COMPARISONS[type(sign)](self.linear(difference), 0))
            case _:
                raise ValueError(f"not one comparison: {ast.unparse(node)}")

    def value(self, node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int(number)):
                return Sum(number), ONE
            case ast.Name(word):
                weights: Counter[int] = Counter()
                for place, letter in enumerate(reversed(word)):
                    weights[self.letters[letter]] += self.base**place
                return Sum(0, dict(weights)), ONE
            case ast.UnaryOp(ast.USub(), operand):
                numerator, denominator = self.value(operand)
                return numerator.scaled(-1), denominator
            case ast.BinOp(left, sign, right):
                return self.combine(self.value(left), sign, self.value(right))
        raise ValueError(f"no CP-SAT model for {ast.unparse(node)}")

    def combine(self, left: Fraction, sign: ast.operator, right: Fraction) -> Fraction:
        (a, b), (c, d) = left, right
        match sign:
            case ast.Add() | ast.Sub():
                return self.times(a, d).plus(self.times(c, b), 1 if isinstance(sign, ast.Add) else -1), self.times(b, d)
            case ast.Mult():
                return self.times(a, c), self.times(b, d)
            case ast.Div():
                self.model.add(self.variable(c) != 0)
                return self.times(a, d), self.times(b, c)
            case ast.Pow() if b == d == ONE:
                return self.power(a, c), ONE
            case ast.Mod() if b == d == ONE:
                return self.remainder(a, c), ONE
        raise ValueError(f"no CP-SAT model for {type(sign).__name__} here")

    def times(self, a: Sum, b: Sum) -> Sum:
        if not b.weights:
            return a.scaled(b.constant)
        if not a.weights:
            return b.scaled(a.constant)
        corners = [x * y for x, y in product(self.bounds(a), self.bounds(b))]
        result = self.new(min(corners), max(corners))
        self.model.add_multiplication_equality(self.variables[result], [self.variable(a), self.variable(b)])
        return Sum(0, {result: 1})

    def power(self, base: Sum, exponent: Sum) -> Sum:
        if not exponent.weights:
            total = ONE
            for _ in range(exponent.constant):
                total = self.times(total, base)
            return total
        (low, high), (least, most) = self.bounds(base), self.bounds(exponent)
        table = [(x, y, x**y) for x in range(low, high + 1) for y in range(max(least, 0), most + 1)]
        result = self.new(min(row[2] for row in table), max(row[2] for row in table))
        self.model.add_allowed_assignments(
            [self.variable(base), self.variable(exponent), self.variables[result]], table
        )
        return Sum(0, {result: 1})

    def remainder(self, dividend: Sum, divisor: Sum) -> Sum:
        result = self.new(0, self.bounds(divisor)[1] - 1)
        self.model.add_modulo_equality(self.variables[result], self.variable(dividend), self.variable(divisor))
        return Sum(0, {result: 1})
