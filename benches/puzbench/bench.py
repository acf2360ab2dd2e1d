"""What every row works with: the puzzles, the two sides, and the record of wrong answers."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from .cache import PeerCache
from .outcome import Outcome
from .process import FailedError
from .puzc import Puzc
from .puzzles.kinds import Source
from .report import timing


class Puzzle(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...


P = TypeVar("P", bound=Puzzle)
T = TypeVar("T")


@dataclass(frozen=True)
class Plain:
    name: str
    text: str


@dataclass(frozen=True)
class Race:
    """One puzzle on both sides. `ours` is None where puzc was not run, or failed."""

    name: str
    theirs: Outcome
    ours: Outcome | None

    @property
    def speed_up(self) -> float | None:
        return self.theirs.seconds / self.ours.seconds if self.ours else None


@dataclass
class Bench:
    source: Source
    puzc: Puzc | None
    cache: PeerCache
    only: str
    each: bool
    full: bool
    faults: list[str] = field(default_factory=list)

    def chosen(self, puzzles: Iterable[P]) -> list[P]:
        return [puzzle for puzzle in puzzles if self.only in puzzle.name]

    def fault(self, name: str, message: str) -> None:
        self.faults.append(f"{name}: {message}")
        print(f"error: {self.faults[-1]}", file=sys.stderr)

    def ours(self, name: str, measure: Callable[[Puzc], T]) -> T | None:
        """A failure of puzc is recorded, and the run goes on."""
        if self.puzc is None:
            return None
        try:
            return measure(self.puzc)
        except FailedError as failure:
            self.fault(name, str(failure))
        except (LookupError, TypeError, ValueError) as error:
            self.fault(name, f"cannot read puzc's output ({error!r})")
        return None

    def race(self, puzzle: P, peer: str, theirs: Callable[[P], Outcome], ours: Callable[[Puzc, P], Outcome]) -> Race:
        race = Race(
            puzzle.name,
            self.cache.outcome(peer, puzzle.name, puzzle.text, lambda: theirs(puzzle)),
            self.ours(puzzle.name, lambda puzc: ours(puzc, puzzle)),
        )
        self.agree(puzzle.name, peer, race.theirs.answer, "puzc", race.ours.answer if race.ours else None)
        presolve = " (presolve)" if race.ours and race.ours.presolved == 1 else ""
        self.log(puzzle.name, f"puzc {timing(race.ours)}{presolve}, {peer} {timing(race.theirs)}")
        return race

    def agree(self, name: str, one: str, first: str | None, other: str, second: str | None) -> None:
        if first is not None and second is not None and first != second:
            self.fault(name, f"{one} says {first[:60]!r} and {other} says {second[:60]!r}")

    def log(self, name: str, line: str) -> None:
        if self.each:
            print(f"    {name:<36} {line}", flush=True)
