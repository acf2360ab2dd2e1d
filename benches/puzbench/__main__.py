"""Runs the chosen rows, and prints each table as soon as it is measured."""

import argparse
import sys
import time
from collections.abc import Callable

from . import against, environment, options
from .bench import Bench
from .cache import PeerCache
from .outcome import LIMIT
from .paths import WORK
from .process import FailedError
from .puzc import Puzc
from .puzzles.corpus import Corpus
from .puzzles.examples import Examples
from .report import Table
from .rows import ROWS


def run(chosen: argparse.Namespace) -> int:
    WORK.mkdir(parents=True, exist_ok=True)
    bench = Bench(
        source=Corpus(chosen.corpus) if chosen.corpus else Examples(),
        puzc=None if chosen.peers_only else Puzc(chosen.puzc or environment.build()),
        cache=PeerCache(chosen.reuse_peers),
        only=chosen.only,
        each=chosen.each,
        full=chosen.full or bool(chosen.only),
    )
    print(f"# Benchmark on {'the corpus' if chosen.corpus else 'the examples'}\n")
    start = time.perf_counter()
    if chosen.against:
        tables = print_comparison(bench, Puzc(chosen.against), chosen.rows)
    else:
        tables = print_rows(bench, chosen.rows or list(ROWS))
    took = f"The run took {time.perf_counter() - start:.0f} s."
    if bench.faults:
        print("## Wrong answers and failures\n", *(f"- {fault}" for fault in bench.faults), f"\n{took}", sep="\n")
        return 1
    if tables == 0:
        raise FailedError("these options leave nothing to measure")
    print(f"No answers differ. {took}")
    return 0


def print_comparison(bench: Bench, earlier: Puzc, rows: list[str] | None) -> int:
    """Returns the number of tables."""
    print(f"{environment.machine()}. The earlier binary is {earlier.path}.\n")
    print("A time is the CPU time of a whole process on one thread, and a row's is the geometric mean.")
    print(f"Under {against.SLOW_SECONDS} s it is the best of {against.RUNS}. A file has {LIMIT:g} s.\n", flush=True)
    table = against.compare(bench, earlier, rows)
    print("\n" * bench.each + table.markdown(), flush=True)
    return int(bool(table.rows))


def print_rows(bench: Bench, rows: list[str]) -> int:
    """Returns the number of tables."""
    print(f"{environment.machine()}. Peers: {environment.peers()}.\n")
    print("One thread and no start-up, unless a table says otherwise. Over several runs, a time is the geometric mean.")
    print(f"Under 100 ms it is the best of 3, and under 10 ms of 5. A single puzzle has {LIMIT:g} s.\n", flush=True)
    return sum(print_table(bench, measure) for name in rows for measure in ROWS[name])


def print_table(bench: Bench, measure: Callable[[Bench], Table]) -> bool:
    """False where the options leave the table empty."""
    before = bench.cache.reused
    try:
        table = measure(bench)
    finally:
        bench.cache.save()
    if reused := bench.cache.reused - before:
        table.notes.append(f"Peer results taken from an earlier run, and not measured beside puzc: {reused}.")
    if table.rows:
        print("\n" * bench.each + table.markdown(), flush=True)
    return bool(table.rows)


def main() -> int:
    try:
        return run(options.parse())
    except (FailedError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
