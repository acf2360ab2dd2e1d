"""The kinds of puzzle: each as .puz text for puzc, and as data for its peer."""

from dataclasses import dataclass
from typing import Any, Protocol

from ..outcome import SEVERAL, counted, optimum

Json = dict[str, Any]

ANSWER_NAMES = {
    "akari": "bulb",
    "binairo": "digit",
    "futoshiki": "digit",
    "hashi": None,
    "hitori": "shaded",
    "kakuro": "digit",
    "kenken": "digit",
    "masyu": None,
    "nonogram": "shaded",
    "nurikabe": "shaded",
    "shikaku": None,
    "skyscrapers": "digit",
    "slitherlink": None,
    "starbattle": "star",
}
"""The pencil genres, each with the array that holds its answer, where that is one value a cell."""


MOST_LISTED = 2000
"""More solutions than this are only counted."""


@dataclass(frozen=True)
class Case:
    """Any .puz file, with what is known of its answer."""

    name: str
    text: str
    count: int | None = None
    several: bool = False
    """It has more than one solution, and too many to count."""
    objective: int | None = None
    may_refuse: bool = False
    """An error is a right answer to it."""

    @property
    def command(self) -> list[str]:
        if self.count is None or self.count <= 1:
            return ["solve"]
        return ["solve", "--all"] if self.count <= MOST_LISTED else ["count"]

    @property
    def known(self) -> str | None:
        if self.objective is not None:
            return optimum(self.objective)
        if self.count is not None:
            return counted(self.count)
        return SEVERAL if self.several else None


@dataclass(frozen=True)
class Cryptarithm:
    name: str
    text: str
    equations: str
    base: int = 10
    count: int | None = None


@dataclass(frozen=True)
class SudokuSet:
    name: str
    puzzles: list[str]
    solutions: list[str] | None = None

    @property
    def text(self) -> str:
        return "\n".join(self.puzzles) + "\n"


@dataclass(frozen=True)
class Variant:
    name: str
    text: str
    givens: str
    constraints: list[Json]
    solution: str | None = None


@dataclass(frozen=True)
class Pencil:
    name: str
    text: str
    genre: str
    clues: list[list[str]]
    extras: Json
    """What the genre needs beside its grid: regions, stars, signs, or clues outside the grid."""
    solution: str | None = None
    """The recorded answer, where it is known to be the only one."""


class Source(Protocol):
    """A collection of puzzles."""

    def additions(self) -> list[Cryptarithm]: ...
    def arithmetic(self) -> list[Cryptarithm]:
        """Products, powers and systems of equations."""

    def products(self) -> list[Cryptarithm]:
        """One equation each, with a product of words on either side."""

    def sudoku_sets(self) -> list[SudokuSet]:
        """From the easiest set to the hardest."""

    def variants(self) -> list[Variant]: ...
    def pencil(self, genre: str) -> list[Pencil]:
        """From the smallest grid to the largest."""

    def families(self) -> list[str]:
        """Between them, the families hold every puzzle."""

    def family(self, name: str) -> list[Case]: ...
