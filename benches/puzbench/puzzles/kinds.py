"""The kinds of puzzle: each as .puz text for puzc, and as data for its peer."""

from dataclasses import dataclass
from typing import Any, Protocol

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
    def products(self) -> list[Cryptarithm]: ...
    def sudoku_sets(self) -> list[SudokuSet]:
        """From the easiest set to the hardest."""

    def variants(self) -> list[Variant]: ...
    def pencil(self, genre: str) -> list[Pencil]:
        """From the smallest grid to the largest."""

    def everything(self) -> list[tuple[str, str]]:
        """The name and text of every well-formed puzzle."""
