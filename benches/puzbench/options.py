"""The command line."""

import argparse
import os
from pathlib import Path

from .rows import ROWS


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benches/run",
        description="Time puzc beside other solvers, check that the answers agree, and print Markdown tables.",
        epilog="Exits with 1 if answers differ or puzc fails; a loss of speed is only reported. "
        "The Python peers go into the virtual environment that $PUZC_VENV names, or else into target/bench/venv. "
        "$PUZC_SECONDS is the time allowed for one puzzle, by default 10.",
    )
    parser.add_argument(
        "corpus", nargs="?", type=corpus, metavar="CORPUS_DIR", help="default: the examples, and puzzles made here"
    )
    parser.add_argument("--rows", type=lambda text: text.split(","), metavar="A,B", help=f"among: {', '.join(ROWS)}")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the puzzles whose name holds TEXT")
    side = parser.add_mutually_exclusive_group()
    side.add_argument("--puzc", type=program, metavar="PATH", help="time this binary, and build none")
    side.add_argument("--peers-only", action="store_true", help="time and check the peers, without puzc")
    parser.add_argument("--reuse-peers", action="store_true", help="take the peers' results from earlier runs")
    parser.add_argument("--each", action="store_true", help="print a line for each puzzle")
    parser.add_argument(
        "--full", action="store_true", help="sample no pencil genre, and rate every sudoku (implied by --only)"
    )
    parser.add_argument(
        "--against",
        type=program,
        metavar="PATH",
        help="compare CPU times and answers with this earlier puzc, and run no peer. The rows are then the corpus's "
        "families, `additions`, `pencil`, and `large` for the largest akari and hitori",
    )
    chosen = parser.parse_args()
    if chosen.against and (chosen.peers_only or chosen.reuse_peers):
        parser.error("--against runs no peer")
    if not chosen.against and (unknown := [name for name in chosen.rows or [] if name not in ROWS]):
        parser.error(f"no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    return chosen


def corpus(text: str) -> Path:
    if not Path(text, "cases.py").is_file():
        raise argparse.ArgumentTypeError(f"{text} holds no cases.py")
    return Path(text).resolve()


def program(text: str) -> Path:
    if not (Path(text).is_file() and os.access(text, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{text} is not a program")
    return Path(text).resolve()
