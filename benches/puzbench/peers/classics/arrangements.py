"""CP-SAT models of the classic sequences and squares. The unknowns fix every other variable."""

import re
from collections import defaultdict
from itertools import combinations, pairwise, product
from math import isqrt

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from .data import listed, number


def permutation(model: CpModel, size: int) -> list[IntVar]:
    values = [model.new_int_var(1, size, "") for _ in range(size)]
    model.add_all_different(values)
    return values


def magic_sequence(model: CpModel, text: str) -> None:
    values = range(number(text, "s[0..#]") + 1)
    terms = [model.new_int_var(0, values[-1], "") for _ in values]
    holds = [[model.new_bool_var("") for _ in values] for _ in terms]
    for value, term in enumerate(terms):
        model.add_map_domain(term, holds[value])
        model.add(term == sum(row[value] for row in holds))
    model.add(sum(terms) == len(terms))
    model.add(LinearExpr.weighted_sum(terms, values) == len(terms))


def langford(model: CpModel, text: str) -> None:
    pairs = number(text, "first[1..#]")
    places: list[LinearExpr] = []
    for k in range(1, pairs + 1):
        first = model.new_int_var(1, 2 * pairs - k - 1, "")
        places += [first, first + k + 1]
    model.add_all_different(places)


def all_interval(model: CpModel, text: str) -> None:
    notes = permutation(model, number(text, "note[1..#]"))
    for interval, (first, second) in zip(permutation(model, len(notes) - 1), pairwise(notes), strict=True):
        model.add_abs_equality(interval, second - first)


def magic_hexagon(model: CpModel, text: str) -> None:
    cells = permutation(model, number(text, "n[1..#]"))
    for row in listed(text, "for row in "):
        model.add(sum(cells[place - 1] for place in row) == number(text, "sum(n[row]) = #"))


def magic_square(model: CpModel, text: str) -> None:
    size = number(text, "m[1..#,")
    cells = permutation(model, size * size)
    rows = [cells[i * size : (i + 1) * size] for i in range(size)]
    columns = [cells[i::size] for i in range(size)]
    for line in [*rows, *columns, cells[:: size + 1], cells[size - 1 : -1 : size - 1]]:
        model.add(sum(line) == number(text, "sum(m[i]) = #"))


def latin_square(model: CpModel, size: int) -> list[list[IntVar]]:
    rows = [permutation(model, size) for _ in range(size)]
    for column in zip(*rows, strict=True):
        model.add_all_different(column)
    return rows


def graeco_latin(model: CpModel, text: str) -> None:
    """A boolean for each row, column, Greek letter and Latin letter. Any two of those meet exactly once."""
    size = number(text, "a[1..#,")
    holds = {entry: model.new_bool_var("") for entry in product(range(size), repeat=4)}
    for first, second in combinations(range(4), 2):
        meetings: dict[tuple[int, int], list[IntVar]] = defaultdict(list)
        for entry, held in holds.items():
            meetings[entry[first], entry[second]].append(held)
        for choices in meetings.values():
            model.add_exactly_one(choices)
    for i in range(size):
        model.add(holds[0, i, i, i] == 1)


def small_sudoku(model: CpModel, text: str) -> None:
    for size in map(int, re.findall(r"sudoku\(size: (\d+)\)", text)):
        rows = latin_square(model, size)
        box = isqrt(size)
        for top, left in product(range(0, size, box), repeat=2):
            model.add_all_different(rows[top + r][left + c] for r, c in product(range(box), repeat=2))
