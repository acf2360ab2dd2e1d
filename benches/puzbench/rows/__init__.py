"""The rows of the benchmark, by the names that --rows takes. A row makes one table or more."""

from collections.abc import Callable

from ..bench import Bench
from ..report import Table
from . import classics, cryptarithms, footprint, generators, growth, jobs, pencil, rating, searches, setting, sudoku

ROWS: dict[str, list[Callable[[Bench], Table]]] = {
    "additions": [cryptarithms.additions],
    "arithmetic": [cryptarithms.arithmetic],
    "products": [cryptarithms.products],
    "sudoku": [sudoku.classic],
    "variants": [sudoku.with_variants],
    "pencil": [pencil.genres],
    "classics": [classics.problems],
    "searches": [searches.three_peers],
    "start-up": [searches.start_up],
    "generate": [setting.generate, generators.beside_tatham],
    "candidates": [setting.candidates],
    "explain": [setting.explain, rating.waits],
    "compile": [growth.compiling],
    "enumerate": [growth.enumerating],
    "size": [growth.large_inputs],
    "jobs": [jobs.two_threads],
    "million": [footprint.million],
    "memory": [footprint.every_puzzle],
}
