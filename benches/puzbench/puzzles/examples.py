"""The puzzles for a run without a corpus: the project's examples, and some made here."""

import json
import re
import tomllib
from collections.abc import Callable, Sequence
from functools import partial

from ..paths import EXAMPLES, MODELS, WORK
from ..peers import qqwing
from . import made
from .kinds import ANSWER_NAMES, Case, Cryptarithm, Json, Pencil, SudokuSet, Variant

ADDITIONS = {
    "forty-ten-ten": "FORTY + TEN + TEN = SIXTY",
    "twelve-thirty": "5 * TWELVE + THIRTY = NINETY",
    "send-more-money": "SEND + MORE = MONEY",
}
PRODUCTS = {"two-squared": "TWO * TWO = SQUARE"}
SET_SIZE = 200


class Examples:
    def __init__(self) -> None:
        self.readers: dict[str, Callable[[], Sequence[Cryptarithm | SudokuSet | Variant | Pencil | Case]]] = {
            "sums": self.additions,
            "arithmetic": self.arithmetic,
            "products": self.products,
            "sudoku": self.sudoku_sets,
            "variants": self.variants,
            **{genre: partial(self.pencil, genre) for genre in ANSWER_NAMES},
            "classics": classics,
            "examples": example_files,
        }

    def additions(self) -> list[Cryptarithm]:
        return printed(ADDITIONS) + [made.addition(words, seed) for words in (2, 3, 5, 20) for seed in range(5)]

    def arithmetic(self) -> list[Cryptarithm]:
        return printed(PRODUCTS) + [made.multiplication(seed) for seed in range(10)]

    def products(self) -> list[Cryptarithm]:
        return [made.equal_products(seed) for seed in range(10)]

    def sudoku_sets(self) -> list[SudokuSet]:
        return [generated("easy"), generated("expert")]

    def variants(self) -> list[Variant]:
        return [made.killer(seed) for seed in range(10)]

    def pencil(self, genre: str) -> list[Pencil]:
        return [read_pencil(genre, (EXAMPLES / f"{genre}.puz").read_text())]

    def families(self) -> list[str]:
        return list(self.readers)

    def family(self, name: str) -> list[Case]:
        return [one if isinstance(one, Case) else Case(one.name, one.text) for one in self.readers[name]()]


def classics() -> list[Case]:
    problems = tomllib.loads((MODELS / "classics.toml").read_text())
    return [
        Case(name, fields["text"], fields.get("count"), fields.get("several", False), fields.get("objective"))
        for name, fields in problems.items()
    ]


def example_files() -> list[Case]:
    """Those that need no other file."""
    files = [Case(path.stem, path.read_text()) for path in sorted(EXAMPLES.glob("*.puz"))]
    return [file for file in files if not re.search(r'^use "', file.text, re.MULTILINE)]


def printed(equations: dict[str, str]) -> list[Cryptarithm]:
    """puzc reads the example as it is laid out, and the peer gets the same puzzle on one line."""
    return [Cryptarithm(name, (EXAMPLES / f"{name}.puz").read_text(), line) for name, line in equations.items()]


def generated(difficulty: str) -> SudokuSet:
    """qqwing takes no seed, so its puzzles are kept from one run to the next."""
    path = WORK / f"sudoku-{difficulty}.txt"
    if not path.exists():
        path.write_text(qqwing.qqwing("--generate", str(SET_SIZE), "--difficulty", difficulty).output)
    return SudokuSet(difficulty, qqwing.grids(path.read_text()))


def read_pencil(genre: str, text: str) -> Pencil:
    """Reads as much of the language as an example needs: grids, constant options and `greater`."""
    pieces = re.split(r"\{(.*?)\}", re.sub(r"\A(\s*#.*\n)*", "", text), flags=re.DOTALL)
    grids = [read_grid(body) for body in pieces[1::2]]
    code = re.sub(r"#.*", "", "\n".join(pieces[::2]))
    extras = options(code)
    signs = re.findall(r"greater\(r(\d+)c(\d+), *r(\d+)c(\d+)\)", code)
    extras["greater"] = [[(int(r) - 1, int(c) - 1), (int(i) - 1, int(j) - 1)] for r, c, i, j in signs]
    if genre == "nonogram":
        extras |= {"row_clues": extras["rows"], "col_clues": extras["columns"]}
        return Pencil(genre, text, genre, blank(len(extras["rows"]), len(extras["columns"])), extras)
    size = len(grids[-1]) if grids else len(extras["top"])
    if genre in ("kenken", "starbattle"):
        extras = {"stars": 1} | extras | {"regions": grids[0]}
    if genre == "skyscrapers":
        extras = {side: [0] * size for side in ("top", "bottom", "left", "right")} | extras
    return Pencil(genre, text, genre, grids[-1] if grids and genre != "starbattle" else blank(size, size), extras)


def read_grid(body: str) -> list[list[str]]:
    lines = [line.replace("|", " ").strip() for line in body.splitlines() if line.strip("-+| ")]
    return [line.split() if " " in line else list(line) for line in lines]


def options(code: str) -> Json:
    decoder = json.JSONDecoder()
    code = re.sub(r",\s*\]", "]", code)
    return {found[1]: decoder.raw_decode(code, found.end())[0] for found in re.finditer(r"(\w+):\s*(?=[\[\d])", code)}


def blank(height: int, width: int) -> list[list[str]]:
    return [["."] * width for _ in range(height)]
