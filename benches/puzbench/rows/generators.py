"""`generate --genre` beside Simon Tatham's generators, each at its default size."""

import json
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean

from .. import process
from ..bench import Bench
from ..outcome import LIMIT, LONG_LIMIT, TIMED_OUT, Outcome
from ..peers import tatham
from ..puzc import Puzc, answered
from ..report import ABSENT, Table, duration, timing
from ..standings import comparison

PUZZLES = 10
HEADER = [
    "genre",
    "size",
    *("Tatham's default", "puzc, easy", "puzc is"),
    *("Tatham's hardest", "puzc's default", "puzc is"),
    "puzc's slowest",
]


@dataclass(frozen=True)
class Shared:
    """A genre that both generate. `default` and `hardest` are the game's parameters."""

    name: str
    size: str
    game: str
    default: str
    hardest: str

    @property
    def text(self) -> str:
        return f"{self.default} {self.hardest}"


GENRES = [
    Shared("slitherlink", "10x10", "loopy", "10x10t0de", "10x10t0dh"),
    Shared("akari", "7x7", "lightup", "7x7b20s4d0", "7x7b20s4d2"),
    Shared("skyscrapers", "5x5", "towers", "5de", "5du"),
    Shared("kenken", "6x6", "keen", "6dn", "6du"),
    Shared("slant", "8x8", "slant", "8x8de", "8x8dh"),
    Shared("futoshiki", "4x4", "unequal", "4de", "4dr"),
    Shared("tents", "8x8", "tents", "8x8de", "8x8dt"),
    Shared("hitori", "5x5", "singles", "5x5de", "5x5dk"),
    Shared("nonogram", "15x15", "pattern", "15x15", "15x15"),
    Shared("shikaku", "7x7", "rect", "7x7", "7x7"),
    Shared("hashi", "7x7", "bridges", "7x7i30e10m2d0", "7x7i30e10m2d2"),
    Shared("fillomino", "13x9", "filling", "13x9", "13x9"),
    Shared("masyu", "8x8", "pearl", "8x8dt", "8x8dt"),
    Shared("binairo", "8x8", "unruly", "8x8dt", "8x8dn"),
]


@dataclass(frozen=True)
class Batch:
    mean: Outcome
    slowest: Outcome


@dataclass(frozen=True)
class Heat:
    """One genre at one grade. `ours` is None where puzc was not run, or failed."""

    theirs: Outcome
    ours: Batch | None


def beside_tatham(bench: Bench) -> Table:
    table = Table("Generating pencil puzzles", HEADER)
    easy, hard = [], []
    for genre in bench.chosen(GENRES):
        easy.append(heat(bench, genre, genre.default, ["--difficulty", "easy"]))
        hard.append(heat(bench, genre, genre.hardest, []))
        table.rows.append([genre.name, genre.size, *columns(easy[-1:], hard[-1:])])
    if len(easy) > 1:
        table.rows.append(["geometric mean", "", *columns(easy, hard)])
    table.notes += [
        f"The mean CPU time of a puzzle, over {PUZZLES} from one process of puzc and {tatham.PUZZLES} from Tatham's. "
        f"His start-up is left out. A batch of puzc has {PUZZLES * LIMIT:g} s, and counts as that if it needs more.",
        f"The slowest is among {PUZZLES} more puzzles of each grade, each from a process of its own.",
        "Pattern, Rectangles and Filling have one grade, and Pearl's default is its hardest.",
        "`puzc solve` confirms that each of puzc's puzzles has one solution.",
    ]
    return table


def heat(bench: Bench, genre: Shared, parameters: str, flags: list[str]) -> Heat:
    name = " ".join([genre.name, *flags])
    peer = f"sgt-{genre.game}"
    theirs = bench.cache.outcome(peer, name, parameters, partial(tatham.generate, genre.game, parameters))
    ours = bench.ours(name, partial(generate, genre, flags))
    bench.log(name, f"puzc {timing(ours.mean if ours else None)}, {peer} {timing(theirs)}")
    return Heat(theirs, ours)


def generate(genre: Shared, flags: list[str], puzc: Puzc) -> Batch:
    """A batch prints several puzzles at a time, so the slowest comes from runs of one puzzle each."""
    request = ["--genre", genre.name, "--size", genre.size, *flags]
    mean = time_a_puzzle(puzc, request, PUZZLES, seed=0)
    if not mean.finished:
        return Batch(mean, slowest=mean)
    singles = (time_a_puzzle(puzc, request, 1, seed) for seed in range(1, PUZZLES + 1))
    return Batch(mean, slowest=max(singles, key=lambda outcome: outcome.seconds))


def time_a_puzzle(puzc: Puzc, request: list[str], count: int, seed: int) -> Outcome:
    command = [str(puzc.path), "generate", *request, "-n", str(count), "--seed", str(seed), "--jobs", "1", "--json"]
    done = answered(process.run_on_cpu(command, count * LIMIT, ""))
    if done is None:
        return TIMED_OUT
    puzzles = [result["puzzle"] for result in map(json.loads, done.output.splitlines()) if "puzzle" in result]
    if len(puzzles) != count:
        raise process.FailedError(f"only {len(puzzles)} of {count} puzzles: {' '.join(done.messages.split())[:200]}")
    solved = puzc.run(["solve", "--json"], "%%\n".join(puzzles), LONG_LIMIT)
    verdicts = [json.loads(line)["status"] for line in solved.output.splitlines()] if solved else []
    if verdicts != ["unique"] * count:
        raise process.FailedError(f"solve says {verdicts}")
    return Outcome(done.seconds / count)


def columns(easy: list[Heat], hard: list[Heat]) -> list[str]:
    singles = [heat.ours.slowest for heat in easy + hard if heat.ours]
    slowest = max(singles, key=lambda outcome: outcome.seconds, default=None)
    return [*compared(easy), *compared(hard), timing(slowest)]


def compared(heats: list[Heat]) -> list[str]:
    """A mean that left out puzc's failures would flatter it, so there is then none."""
    theirs = geometric_mean(heat.theirs.seconds for heat in heats)
    means = [heat.ours.mean for heat in heats if heat.ours]
    if len(means) < len(heats):
        return [duration(theirs), ABSENT, ABSENT]
    ours = geometric_mean(mean.seconds for mean in means)
    bound = "" if all(mean.finished for mean in means) else "over "
    return [duration(theirs), bound + duration(ours), comparison(theirs / ours)]
