"""CP-SAT models of the classics about numbers. The unknowns fix every other variable, so no solution counts twice."""

from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from .data import listed, number, numbers


def squared(model: CpModel, base: IntVar, most: int) -> IntVar:
    square = model.new_int_var(1, most**2, "")
    model.add_multiplication_equality(square, [base, base])
    return square


def cubed(model: CpModel, base: IntVar, most: int) -> IntVar:
    """By a table, which is faster here than two products."""
    cube = model.new_int_var(1, most**3, "")
    model.add_element(base, [value**3 for value in range(most + 1)], cube)
    return cube


def grocery(model: CpModel, text: str) -> None:
    count, total = numbers(text, "price[1..#] in 1..#")
    digits, zeros = numbers(text, "product(price) = # * 10^#")
    prices = [model.new_int_var(1, total, "") for _ in range(count)]
    for cheaper, dearer in pairwise(prices):
        model.add(cheaper <= dearer)
    model.add(sum(prices) == total)
    model.add_multiplication_equality(digits * 10**zeros, prices)


def right_triangle(model: CpModel, text: str) -> list[IntVar]:
    most = number(text, "in 1..#")
    sides = [model.new_int_var(1, most, "") for _ in range(3)]
    squares = [squared(model, side, most) for side in sides]
    model.add(sides[0] < sides[1])
    model.add(sides[1] < sides[2])
    model.add(squares[0] + squares[1] == squares[2])
    return sides


def triangle_of(model: CpModel, text: str) -> None:
    model.add(sum(right_triangle(model, text)) == number(text, "a + b + c = #"))


def taxicab(model: CpModel, text: str) -> None:
    most = number(text, "in 1..#")
    a, b, c, d = (model.new_int_var(1, most, "") for _ in range(4))
    cubes = [cubed(model, base, most) for base in (a, b, c, d)]
    model.add(a < c)
    model.add(c <= d)
    model.add(d < b)
    model.add(cubes[0] + cubes[1] == cubes[2] + cubes[3])


def change(model: CpModel, text: str) -> None:
    coins = listed(text, "coin = ")
    amount = number(text, ") = #")
    used = [model.new_int_var(0, amount // coin, "") for coin in coins]
    model.add(LinearExpr.weighted_sum(used, coins) == amount)


def chain(model: CpModel, text: str) -> None:
    length, most = numbers(text, "x[1..#] in 1..#")
    for smaller, larger in pairwise([model.new_int_var(1, most, "") for _ in range(length)]):
        model.add(smaller < larger)


def concealed_square(model: CpModel, text: str) -> None:
    least, most = numbers(text, "n in #..#")
    length = number(text, "digits(n * n, #)")
    root = model.new_int_var(least, most, "")
    digits = [model.new_int_var(0, 9, "") if place % 2 else (place // 2 + 1) % 10 for place in range(length)]
    written = sum(digit * 10**place for place, digit in enumerate(reversed(digits)))
    model.add(squared(model, root, most) == written)


def coins(model: CpModel, text: str) -> None:
    for _ in range(number(text, "heads[1..#]")):
        model.new_bool_var("")
