"""Peak resident memory, with puzc on every core: of a long batch, and of the most demanding puzzle."""

from collections.abc import Iterator
from functools import partial

from .. import process
from ..bench import Bench
from ..outcome import LIMIT, LONG_LIMIT
from ..paths import WORK
from ..process import FailedError, Footprint
from ..puzc import REFUSED, Puzc, answered, presolved
from ..puzzles import made
from ..puzzles.kinds import Case
from ..report import Table, duration, memory, tally
from ..standings import LISTED

BATCH = 1_000_000
FLAGGED_MEGABYTES = 500
HEADER = ["work", "time", "peak memory"]


def million(bench: Bench) -> Table:
    def solve(puzc: Puzc) -> Footprint:
        output = WORK / "million.txt"
        text = made.relabelled(bench.source.sudoku_sets()[0].puzzles, BATCH)
        try:
            measured = puzc.footprint(["solve", "--stats"], text, LONG_LIMIT, into=output)
            unique = output.read_bytes().count(b"\tunique\n")
        finally:
            output.unlink(missing_ok=True)
        if measured.done and unique != BATCH:
            raise FailedError(f"puzc solved {unique:,} of {BATCH:,}")
        return measured

    table = Table("A long batch", HEADER)
    work = "a million easy sudoku"
    if bench.only in work and (measured := bench.ours(work, solve)):
        table.rows.append(row(work, measured, LONG_LIMIT))
        table.notes.append(f"Puzzles settled by presolve: {tally(presolved(measured.done, BATCH))}.")
    return table


def every_puzzle(bench: Bench) -> Table:
    peaks = dict(measure_all(bench))
    ranked = sorted(peaks, key=lambda name: -peaks[name].megabytes)
    flagged = [name for name in ranked if peaks[name].megabytes > FLAGGED_MEGABYTES]
    table = Table(f"The highest peaks of memory, among {len(peaks):,} files", HEADER)
    for name in ranked[: max(LISTED, len(flagged))]:
        table.rows.append(row(name, peaks[name], LIMIT))
    table.notes.append(f"Over {FLAGGED_MEGABYTES} MB: {', '.join(f'**{name}**' for name in flagged) or 'none'}.")
    if settled := [count for peak in peaks.values() if (count := presolved(peak.done)) is not None]:
        table.notes.append(f"Files settled by presolve: {sum(settled):,}.")
    if stopped := [name for name, measured in peaks.items() if measured.done is None]:
        table.notes.append(f"Stopped after {LIMIT:g} s, with the peak until then: {', '.join(stopped)}.")
    if refused := sum(peak.done is not None and peak.done.code == REFUSED for peak in peaks.values()):
        table.notes.append(f"Files that puzc refuses: {refused:,}.")
    return table


def measure_all(bench: Bench) -> Iterator[tuple[str, Footprint]]:
    for family in bench.source.families():
        for case in bench.source.family(family):
            name = f"{family}/{case.name}"
            if bench.only in name and not case.may_refuse and (peak := bench.ours(name, partial(measure, case=case))):
                bench.log(name, memory(peak.megabytes))
                yield name, peak


def measure(puzc: Puzc, case: Case) -> Footprint:
    """A refusal has a peak too. Whether it is right is for the corpus's own check."""
    measured = process.footprint([str(puzc.path), *case.command, "--stats", "-"], LIMIT, case.text)
    if measured.done and measured.done.code != REFUSED:
        answered(measured.done)
    return measured


def row(work: str, measured: Footprint, limit: float) -> list[str]:
    took = duration(measured.done.seconds) if measured.done else f"over {limit:g} s"
    return [work, took, memory(measured.megabytes)]
