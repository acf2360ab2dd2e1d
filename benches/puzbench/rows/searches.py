"""Three searches against three solvers, and SEND + MORE from the start of the process to its end."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .. import standings
from ..bench import Bench, Plain, Race
from ..outcome import LIMIT, Outcome, best
from ..paths import MODELS
from ..peers import asp, gecode, searches
from ..puzc import Puzc
from ..puzzles.kinds import Json
from ..report import Table, timing

SEARCHES = {
    "queens": ("count 10 queens", "count", "724"),
    "golomb-ruler": ("shortest Golomb ruler of 8 marks", "solve", "34"),
    "magic-square": ("count 4×4 magic squares", "count", "7040"),
}
PEERS: dict[str, Callable[[str], Outcome]] = {"CP-SAT": searches.solve, "clingo": asp.solve, "Gecode": gecode.solve}
START_UP_RUNS = 20


def three_peers(bench: Bench) -> Table:
    table = standings.new_table("Queens, Golomb ruler and magic square")
    for puzzle in bench.chosen(Plain(name, (MODELS / f"{name}.puz").read_text()) for name in SEARCHES):
        search(bench, table, puzzle)
    table.notes.append("Gecode's time leaves out MiniZinc's flattening.")
    return table


def search(bench: Bench, table: Table, puzzle: Plain) -> None:
    work, command, known = SEARCHES[puzzle.name]

    def read(result: Json) -> str:
        return str(result["objective"] if result["status"] == "optimal" else result["count"])

    ours = bench.ours(puzzle.name, lambda puzc: puzc.without_start_up([command], puzzle.text, read))
    outcomes = {
        peer: bench.cache.outcome(peer, puzzle.name, puzzle.text, partial(solve, puzzle.name))
        for peer, solve in PEERS.items()
    }
    for peer, theirs in outcomes.items():
        standings.add_row(table, work, peer, [Race(puzzle.name, theirs, ours)])
    for solver, outcome in (outcomes | ({"puzc": ours} if ours else {})).items():
        bench.agree(puzzle.name, solver, outcome.answer, "the known answer", known)
        bench.log(puzzle.name, f"{solver} {timing(outcome)}")
        if not outcome.finished:
            table.notes.append(f"{solver} ran out of time on {puzzle.name}, counted as {LIMIT:g} s.")


def start_up(bench: Bench) -> Table:
    def theirs(puzzle: Plain) -> Outcome:
        return best(lambda: gecode.whole_process(puzzle.name), START_UP_RUNS)

    def ours(puzc: Puzc, puzzle: Plain) -> Outcome:
        outcome = puzc.whole_process(["solve", "--jobs", "1"], puzzle.text, LIMIT, money, START_UP_RUNS)
        return replace(outcome, presolved=puzc.count_presolved(["solve"], puzzle.text, 1, LIMIT))

    def money(output: str) -> str:
        return " ".join(sorted(set(re.findall(r"\b\d{5}\b", output))))

    table = standings.new_table("The whole process")
    puzzles = bench.chosen([Plain("send-more-money", "SEND + MORE = MONEY\n")])
    races = [bench.race(puzzle, "MiniZinc", theirs, ours) for puzzle in puzzles]
    standings.add_row(table, "SEND + MORE = MONEY", "MiniZinc with Gecode", races)
    return table
