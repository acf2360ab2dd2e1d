"""Puzzles made from a seed, so that every run times the same ones."""

import random
from itertools import product

from .kinds import Cryptarithm, Json, Variant

Cell = tuple[int, int]

LETTERS = "ABCDEFGHIJ"
SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


def spelled(equation: str, rng: random.Random) -> str:
    return equation.translate(str.maketrans("0123456789", "".join(rng.sample(LETTERS, 10))))


def addition(words: int, seed: int) -> Cryptarithm:
    rng = random.Random(seed)
    addends = [rng.randrange(10**4, 10**7) for _ in range(words)]
    equation = spelled(f"{' + '.join(map(str, addends))} = {sum(addends)}", rng)
    return Cryptarithm(f"sum-of-{words}-{seed}", equation + "\n", equation)


def multiplication(seed: int) -> Cryptarithm:
    rng = random.Random(seed)
    a, b = rng.randrange(1000, 10000), rng.randrange(100, 1000)
    equation = spelled(f"{a} * {b} = {a * b}", rng)
    return Cryptarithm(f"product-{seed}", equation + "\n", equation)


def equal_products(seed: int) -> Cryptarithm:
    """Four factors, paired in two ways."""
    rng = random.Random(seed)
    a, b, c, d = rng.sample(range(20, 100), 4)
    equation = spelled(f"{a * b} * {c * d} = {a * c} * {b * d}", rng)
    return Cryptarithm(f"equal-products-{seed}", equation + "\n", equation)


def full_sudoku(rng: random.Random) -> dict[Cell, int]:
    grid: dict[Cell, int] = {}

    def fill(index: int) -> bool:
        if index == 81:
            return True
        r, c = divmod(index, 9)
        taken = {d for (i, j), d in grid.items() if i == r or j == c or (i // 3, j // 3) == (r // 3, c // 3)}
        for digit in rng.sample(range(1, 10), 9):
            if digit not in taken:
                grid[r, c] = digit
                if fill(index + 1):
                    return True
                del grid[r, c]
        return False

    fill(0)
    return grid


def killer(seed: int) -> Variant:
    """Cages of up to three cells over a full grid. It has a solution, and may have more."""
    rng = random.Random(seed)
    grid = full_sudoku(rng)
    free = set(grid)
    cages: list[Json] = []
    for start in sorted(grid):
        cage: list[Cell] = []
        reach = [start] if start in free else []
        while reach and len(cage) < 3:
            cage.append(rng.choice(reach))
            free.remove(cage[-1])
            beside = [(r + i, c + j) for r, c in cage for i, j in SIDES]
            reach = [cell for cell in beside if cell in free and all(grid[cell] != grid[held] for held in cage)]
        if cage:
            names = [f"r{r + 1}c{c + 1}" for r, c in cage]
            cages.append({"type": "cage", "sum": sum(grid[cell] for cell in cage), "cells": names})
    text = "sudoku\n" + "".join(f"cage({cage['sum']}, {', '.join(cage['cells'])})\n" for cage in cages)
    return Variant(f"killer-{seed}", text, "." * 81, cages)


def akari(side: int) -> str:
    """A quarter of the cells are walls, each numbered after one way of lighting the rest."""
    rng = random.Random(side)
    cells = list(product(range(side), range(side)))
    white = {cell for cell in cells if rng.random() >= 0.25}
    lit: set[Cell] = set()
    bulbs: set[Cell] = set()
    for cell in rng.sample(cells, len(cells)):
        if cell in white and cell not in lit:
            bulbs.add(cell)
            for i, j in SIDES:
                ray = cell
                while ray in white:
                    lit.add(ray)
                    ray = (ray[0] + i, ray[1] + j)

    def token(r: int, c: int) -> str:
        return "." if (r, c) in white else str(sum((r + i, c + j) in bulbs for i, j in SIDES))

    return "akari {\n" + "".join(" ".join(token(r, c) for c in range(side)) + "\n" for r in range(side)) + "}\n"


def hitori(side: int) -> str:
    """A Latin square in which some cells repeat a number of their row. No two of those touch, even at a corner."""
    rng = random.Random(side)
    shifts = rng.sample(range(side), side)
    rows = [[(down + across) % side + 1 for across in shifts] for down in rng.sample(range(side), side)]
    cells = list(product(range(side), range(side)))
    shaded: set[Cell] = set()
    for r, c in rng.sample(cells, len(cells)):
        if shaded.isdisjoint(product(range(r - 1, r + 2), range(c - 1, c + 2))):
            shaded.add((r, c))
    for r, c in sorted(shaded):
        rows[r][c] = rng.choice([rows[r][j] for j in range(side) if (r, j) not in shaded])
    return "hitori {\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows) + "}\n"


def relabelled(puzzles: list[str], count: int) -> str:
    """A batch of `count` sudoku: the given ones over and over, with their digits renamed each time."""
    rng = random.Random(count)
    block = "".join(f"{puzzle}\n" for puzzle in puzzles)
    rounds = -(-count // len(puzzles))
    tables = (str.maketrans("123456789", "".join(rng.sample("123456789", 9))) for _ in range(rounds))
    return "".join(map(block.translate, tables))[: count * (81 + 1)]
