"""CP-SAT models of the classic tilings, each an exact cover."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import product

from ortools.sat.python.cp_model import CpModel, IntVar

from .data import number, numbers

Cell = tuple[int, int]


def exact_cover(model: CpModel, items: Iterable[Hashable], options: Iterable[Iterable[Hashable]]) -> None:
    covering: dict[Hashable, list[IntVar]] = defaultdict(list)
    for option in options:
        used = model.new_bool_var("")
        for item in option:
            covering[item].append(used)
    for item in items:
        model.add_exactly_one(covering[item])


def placements(shape: list[Cell], board: set[Cell]) -> list[tuple[Cell, ...]]:
    """Every way to lay the shape on the board, turned or turned over."""
    found = set()
    for form, down, across in product((shape, [(c, r) for r, c in shape]), (1, -1), (1, -1)):
        turned = sorted((down * r, across * c) for r, c in form)
        top, left = turned[0]
        for row, column in board:
            found.add(tuple((r - top + row, c - left + column) for r, c in turned))
    return sorted(cells for cells in found if board.issuperset(cells))


def mutilated_board(model: CpModel, text: str) -> None:
    height, width = numbers(text, "block(r1c1, r#c#)")
    board = set(product(range(height), range(width))) - {(0, 0), (height - 1, width - 1)}
    exact_cover(model, sorted(board), placements([(0, 0), (0, 1)], board))


def pentominoes(model: CpModel, text: str) -> None:
    board = set(product(range(number(text, "let h = #")), range(number(text, "let w = #"))))
    art = text[text.index("{") + 1 : text.index("}")]
    shapes: dict[str, list[Cell]] = defaultdict(list)
    for r, line in enumerate(art.splitlines()):
        for c, letter in enumerate(line.split()):
            if letter != ".":
                shapes[letter].append((r, c))
    options = [(letter, *cells) for letter, shape in shapes.items() for cells in placements(shape, board)]
    exact_cover(model, [*shapes, *sorted(board)], options)
