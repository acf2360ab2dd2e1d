"""Peak resident memory, with puzc on every core: of a long batch, and of the most demanding puzzle."""

from functools import partial

from ..bench import Bench
from ..outcome import LIMIT, LONG_LIMIT
from ..paths import WORK
from ..process import FailedError, Footprint
from ..puzc import Puzc
from ..puzzles import made
from ..report import Table, duration, memory, met
from ..standings import LISTED

BATCH = 1_000_000
BATCH_MEGABYTES = 100
PUZZLE_MEGABYTES = 500
HEADER = ["work", "time", "peak memory", "target", "met"]


def million(bench: Bench) -> Table:
    def solve(puzc: Puzc) -> Footprint:
        output = WORK / "million.txt"
        text = made.relabelled(bench.source.sudoku_sets()[0].puzzles, BATCH)
        try:
            measured = puzc.footprint(["solve"], text, LONG_LIMIT, into=output)
            unique = output.read_bytes().count(b"\tunique\n")
        finally:
            output.unlink(missing_ok=True)
        if measured.done and unique != BATCH:
            raise FailedError(f"puzc solved {unique:,} of {BATCH:,}")
        return measured

    table = Table("A long batch", HEADER)
    work = "a million easy sudoku"
    if bench.only in work and (measured := bench.ours(work, solve)):
        table.rows.append(row(work, measured, LONG_LIMIT, BATCH_MEGABYTES))
    return table


def every_puzzle(bench: Bench) -> Table:
    def solve(puzc: Puzc, text: str) -> Footprint:
        return puzc.footprint(["solve"], text, LIMIT)

    peaks: list[tuple[str, Footprint]] = []
    for name, text in bench.source.everything():
        if bench.only in name and (measured := bench.ours(name, partial(solve, text=text))):
            peaks.append((name, measured))
            bench.log(name, memory(measured.megabytes))
    table = Table(f"The highest peaks of memory, among {len(peaks):,} files", HEADER)
    for name, measured in sorted(peaks, key=lambda peak: -peak[1].megabytes)[:LISTED]:
        table.rows.append(row(name, measured, LIMIT, PUZZLE_MEGABYTES))
    if stopped := [name for name, measured in peaks if measured.done is None]:
        table.notes.append(f"Stopped after {LIMIT:g} s, with the peak until then: {', '.join(stopped)}.")
    return table


def row(work: str, measured: Footprint, limit: float, target: int) -> list[str]:
    """A run that was stopped can miss its target, but cannot meet it."""
    took = duration(measured.done.seconds) if measured.done else f"over {limit:g} s"
    within = measured.megabytes < target
    reached = None if within and measured.done is None else within
    return [work, took, memory(measured.megabytes), f"under {target} MB", met(reached)]
