"""Solves generated puzzles again on CP-SAT, from their text and from rules that are written here a second time.

Each line of standard input is a JSON object: a `puzzle`, and the `values` of the solution that puzc gives for it.
"""

import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Container
from itertools import product

from ortools.sat.python.cp_model import CpModel, IntVar

from ..puzzles.kinds import Json
from . import cpsat

Cell = tuple[int, int]
"""A row and a column, from 1."""
Edge = tuple[Cell, Cell]
Unknowns = dict[str, IntVar]
"""By the names that puzc gives to cells and edges."""

RIGHT, DOWN, LEFT, UP = WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)


def step(cell: Cell, way: Cell, times: int = 1) -> Cell:
    return cell[0] + times * way[0], cell[1] + times * way[1]


def ray(cell: Cell, way: Cell, within: Container[Cell]) -> list[Cell]:
    ahead = step(cell, way)
    return [ahead, *ray(ahead, way, within)] if ahead in within else []


def name(cell: Cell, shift: float = 0) -> str:
    return f"r{cell[0] + shift:g}c{cell[1] + shift:g}"


def by_name(unknowns: dict[Cell, IntVar]) -> Unknowns:
    return {name(cell): unknown for cell, unknown in unknowns.items()}


def board_of(text: str) -> dict[Cell, str]:
    """Refuses options and further statements, which the models would overlook."""
    call = re.fullmatch(r"\w+ \{\n([^{}]*)\}\s*", text)
    if call is None:
        raise ValueError(f"this is not a genre and one grid:\n{text}")
    lines = enumerate(call[1].splitlines(), 1)
    return {(row, column): entry for row, line in lines for column, entry in enumerate(line.split(), 1)}


def one_loop(model: CpModel, points: list[Cell]) -> dict[Edge, IntVar]:
    """Whether the loop joins two neighbouring points. Each edge is listed from its top or left end."""
    arcs = [(index, index, model.new_bool_var("")) for index in range(len(points))]
    drawn = {}
    for start, way in product(points, (RIGHT, DOWN)):
        if (end := step(start, way)) in points:
            forth, back, drawn[start, end] = (model.new_bool_var("") for _ in range(3))
            model.add(forth + back == drawn[start, end])
            arcs += [(points.index(start), points.index(end), forth), (points.index(end), points.index(start), back)]
    model.add_circuit(arcs)
    model.add_bool_or(drawn.values())
    return drawn


def slitherlink(model: CpModel, text: str) -> Unknowns:
    """A point has the coordinates of the cell that it is the top left corner of."""
    board = board_of(text)
    height, width = max(board)
    drawn = one_loop(model, list(product(range(1, height + 2), range(1, width + 2))))
    for cell, clue in board.items():
        if clue not in (".", "?"):
            right, below, opposite = step(cell, RIGHT), step(cell, DOWN), step(cell, (1, 1))
            sides = [(cell, right), (cell, below), (right, opposite), (below, opposite)]
            model.add(sum(drawn[side] for side in sides) == int(clue))
    return {f"{name(start, -0.5)}-{name(end, -0.5)}": used for (start, end), used in drawn.items()}


def masyu(model: CpModel, text: str) -> Unknowns:
    board = board_of(text)
    drawn = one_loop(model, list(board))
    never = model.new_constant(0)

    def leg(cell: Cell, way: Cell, number: int) -> IntVar:
        ends = step(cell, way, number - 1), step(cell, way, number)
        return drawn.get((min(ends), max(ends)), never)

    for cell, pearl in board.items():
        if pearl == ".":
            continue
        is_white = {"w": True, "b": False}[pearl]
        model.add(sum(leg(cell, way, 1) for way in WAYS) == 2)
        for way, opposite in ((RIGHT, LEFT), (DOWN, UP)):
            near, far = [leg(cell, way, 1), leg(cell, opposite, 1)], [leg(cell, way, 2), leg(cell, opposite, 2)]
            if is_white:
                model.add(near[0] == near[1])
                model.add(sum(near + far) <= 3)
            else:
                model.add(sum(near) == 1)
                for first, second in zip(near, far, strict=True):
                    model.add(second >= first)
    return {f"{name(start)}-{name(end)}": used for (start, end), used in drawn.items()}


def akari(model: CpModel, text: str) -> Unknowns:
    board = board_of(text)
    bulb = {cell: model.new_bool_var("") for cell, entry in board.items() if entry == "."}
    for cell, entry in board.items():
        if entry == ".":
            seen = [bulb[other] for way in WAYS for other in ray(cell, way, bulb)]
            model.add_bool_or([bulb[cell], *seen])
            for other in seen:
                model.add_at_most_one([bulb[cell], other])
        elif entry != "#":
            model.add(sum(bulb.get(step(cell, way), 0) for way in WAYS) == int(entry))
    return by_name(bulb)


def kakuro(model: CpModel, text: str) -> Unknowns:
    board = board_of(text)
    digit = {cell: model.new_int_var(1, 9, "") for cell, entry in board.items() if entry == "."}
    for cell, way in product(digit, (DOWN, RIGHT)):
        model.add_all_different(digit[other] for other in [cell, *ray(cell, way, digit)])
    for cell, entry in board.items():
        if entry not in (".", "#"):
            for total, way in zip(entry.split("\\"), (DOWN, RIGHT), strict=True):
                if total:
                    model.add(sum(digit[other] for other in ray(cell, way, digit)) == int(total))
    return by_name(digit)


def houses(room_of: dict[Cell, str]) -> list[list[Cell]]:
    """The rows, the columns and the rooms."""
    found: dict[str, list[Cell]] = defaultdict(list)
    for cell, room in room_of.items():
        for house in (f"row {cell[0]}", f"column {cell[1]}", f"room {room}"):
            found[house].append(cell)
    return list(found.values())


def starbattle(model: CpModel, text: str) -> Unknowns:
    board = board_of(text)
    star = {cell: model.new_bool_var("") for cell in board}
    for house in houses(board):
        model.add_exactly_one(star[cell] for cell in house)
    for cell, way in product(board, (RIGHT, DOWN, (1, 1), (1, -1))):
        if step(cell, way) in board:
            model.add_at_most_one([star[cell], star[step(cell, way)]])
    return by_name(star)


def killer(model: CpModel, text: str) -> Unknowns:
    first, *cages = filter(None, text.splitlines())
    size = {"sudoku(size: 6)": 6, "sudoku(size: 9)": 9, "sudoku": 9}[first]
    box_height = math.isqrt(size)
    cells = list(product(range(1, size + 1), range(1, size + 1)))
    boxes = {(row, column): f"{(row - 1) // box_height} {(column - 1) // 3}" for row, column in cells}
    digit = by_name({cell: model.new_int_var(1, size, "") for cell in cells})
    for house in houses(boxes):
        model.add_all_different(digit[name(cell)] for cell in house)
    for cage in cages:
        total, *members = cage.removeprefix("cage(").removesuffix(")").split(", ")
        model.add_all_different(digit[member] for member in members)
        model.add(sum(digit[member] for member in members) == int(total))
    return digit


RULES: dict[str, Callable[[CpModel, str], Unknowns]] = {
    rules.__name__: rules for rules in (slitherlink, masyu, akari, kakuro, starbattle, killer)
}


def answer_of(values: Json) -> dict[str, int]:
    """puzc gives an array over cells as rows, and one over edges by name."""
    (array,) = values.values()
    if isinstance(array, list):
        rows = enumerate(array, 1)
        array = {name((row, column)): value for row, line in rows for column, value in enumerate(line, 1)}
    return {place: int(value) for place, value in array.items() if value is not None}


def objection(genre: str, puzzle: str, values: Json) -> str | None:
    model = CpModel()
    unknowns = RULES[genre](model, puzzle)
    found = cpsat.solutions(model, list(unknowns.values()), most=2)
    if found is None:
        return "runs out of time"
    if len(found) != 1:
        return "finds several solutions" if found else "finds no solution"
    return None if dict(zip(unknowns, found[0], strict=True)) == answer_of(values) else "finds another solution"


def main(genre: str) -> None:
    """Prints how many puzzles it confirms."""
    cases = [json.loads(line) for line in sys.stdin]
    for case in cases:
        if found := objection(genre, case["puzzle"], case["values"]):
            sys.exit(f"error: CP-SAT {found}:\n{case['puzzle']}")
    print(len(cases))


if __name__ == "__main__":
    main(sys.argv[1])
