"""Two threads against one. The output must be the same, byte for byte."""

from functools import partial

from ..bench import Bench
from ..outcome import LONG_LIMIT, Outcome, digest
from ..puzc import Puzc
from ..puzzles import made
from ..report import Table, tally, times, timing
from .growth import queens

BATCH = 3000


def two_threads(bench: Bench) -> Table:
    table = Table("Two threads against one", ["work", "--jobs 1", "--jobs 2", "speed-up", "settled by presolve"])
    hardest = bench.source.sudoku_sets()[-1]
    works = {
        f"a batch of {BATCH:,} sudoku": (["solve"], made.relabelled(hardest.puzzles, BATCH), BATCH),
        "every solution of 11 queens": (["solve", "--all"], queens(11), 1),
        "100,000 solutions of an empty sudoku": (["solve", "-n", "100000"], "sudoku\n", 1),
    }
    for work, (arguments, text, puzzles) in works.items():
        if bench.only not in work:
            continue
        one, two = (bench.ours(work, partial(timed, arguments=[*arguments, "--jobs", n], text=text)) for n in "12")
        if one and two:
            bench.agree(work, "--jobs 1", one.answer, "--jobs 2", two.answer)
            ratio = one.seconds / two.seconds
            count = partial(Puzc.count_presolved, arguments=arguments, text=text, puzzles=puzzles, limit=LONG_LIMIT)
            settled = bench.ours(work, count)
            table.rows.append([work, timing(one), timing(two), times(ratio), tally(settled)])
    table.notes.append("Whole processes. The two outputs are compared byte for byte.")
    return table


def timed(puzc: Puzc, arguments: list[str], text: str) -> Outcome:
    return puzc.whole_process(arguments, text, LONG_LIMIT, lambda output: digest([output]))
