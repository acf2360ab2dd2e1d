"""CP-SAT models of the classics that have an objective."""

from collections import defaultdict
from itertools import combinations, pairwise, permutations, product

from ortools.sat.python.cp_model import CpModel, IntervalVar, LinearExpr

from .data import listed, number, numbers

Cell = tuple[int, int]


def golomb(model: CpModel, text: str) -> None:
    count, longest = numbers(text, "mark[1..#] in 0..#")
    marks = [model.new_int_var(0, longest, "") for _ in range(count)]
    model.add(marks[0] == 0)
    gaps = []
    for left, right in combinations(marks, 2):
        gaps.append(model.new_int_var(1, longest, ""))
        model.add(gaps[-1] == right - left)
    model.add_all_different(gaps)
    model.add(gaps[0] < gaps[-1])
    model.minimize(marks[-1])


def knapsack(model: CpModel, text: str) -> None:
    weights = listed(text, "weight = ")
    taken = [model.new_bool_var("") for _ in weights]
    model.add(LinearExpr.weighted_sum(taken, weights) <= number(text, "<= #"))
    model.maximize(LinearExpr.weighted_sum(taken, listed(text, "worth = ")))


def assignment(model: CpModel, text: str) -> None:
    cost = listed(text, "cost = ")
    everyone = range(len(cost))
    does = {pair: model.new_bool_var("") for pair in product(everyone, everyone)}
    for i in everyone:
        model.add_exactly_one(does[i, j] for j in everyone)
        model.add_exactly_one(does[j, i] for j in everyone)
    model.minimize(sum(cost[i][j] * chosen for (i, j), chosen in does.items()))


def tour(model: CpModel, text: str) -> None:
    far = listed(text, "far = ")
    arcs = [(i, j, model.new_bool_var("")) for i, j in permutations(range(len(far)), 2)]
    model.add_circuit(arcs)
    model.minimize(sum(far[i][j] * used for i, j, used in arcs))


def job_shop(model: CpModel, text: str) -> None:
    horizon = number(text, "in 0..#")
    makespan = model.new_int_var(0, horizon, "")
    tasks: dict[int, list[IntervalVar]] = defaultdict(list)
    for machines, lengths in zip(listed(text, "machine = "), listed(text, "lasts = "), strict=True):
        starts = [model.new_int_var(0, horizon, "") for _ in machines]
        for machine, length, (start, following) in zip(machines, lengths, pairwise([*starts, makespan]), strict=True):
            tasks[machine].append(model.new_fixed_size_interval_var(start, length, ""))
            model.add(start + length <= following)
    for intervals in tasks.values():
        model.add_no_overlap(intervals)
    model.minimize(makespan)


def knight_moves(text: str) -> dict[Cell, list[Cell]]:
    height, width = numbers(text, "block(r1c1, r#c#)")
    board = list(product(range(height), range(width)))
    return {(r, c): [(i, j) for i, j in board if abs((i - r) * (j - c)) == 2] for r, c in board}


def knight_cover(model: CpModel, text: str) -> None:
    moves = knight_moves(text)
    knight = {cell: model.new_bool_var("") for cell in moves}
    for cell, reached in moves.items():
        model.add(sum(knight[other] for other in [cell, *reached]) >= 1)
    model.minimize(sum(knight.values()))


def peaceful_knights(model: CpModel, text: str) -> None:
    moves = knight_moves(text)
    knight = {cell: model.new_bool_var("") for cell in moves}
    for cell, reached in moves.items():
        for other in reached:
            if cell < other:
                model.add_at_most_one(knight[cell], knight[other])
    model.maximize(sum(knight.values()))
