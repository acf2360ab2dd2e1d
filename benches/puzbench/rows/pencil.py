"""Pencil genres against puzzlekit. puzc proves uniqueness, and the peer stops at its first solution."""

from .. import standings
from ..bench import Bench, Race
from ..outcome import NO_SOLUTION, SEVERAL, Outcome, flat
from ..peers import kit, stand_ins
from ..puzc import Puzc
from ..puzzles.kinds import ANSWER_NAMES, Json, Pencil
from ..report import Table

SAMPLED = ("masyu", "nonogram", "nurikabe", "slitherlink")
"""puzzlekit needs minutes for all of these."""


def genres(bench: Bench) -> Table:
    table = standings.new_table("Pencil genres")
    against_kit: list[Race] = []
    against_stand_ins: list[Race] = []
    for genre in ANSWER_NAMES:
        puzzles = bench.chosen(bench.source.pencil(genre))
        sample = puzzles[::-3][::-1] if genre in SAMPLED and not bench.full else puzzles
        races = [race(bench, puzzle) for puzzle in sample]
        (against_stand_ins if genre in stand_ins.GENRES else against_kit).extend(races)
        work = genre if sample == puzzles else f"{genre}, every third by size"
        standings.add_row(table, work, peer(genre), races)
        standings.add_worst(table, genre, races)
    standings.add_row(table, "all that puzzlekit has", "puzzlekit", against_kit)
    standings.add_time_outs(table, "The peer", against_kit + against_stand_ins)
    table.notes.append("puzc proves uniqueness, and the peer stops at its first solution.")
    if against_stand_ins:
        table.notes.append(f"puzzlekit has no {' or '.join(stand_ins.GENRES)}, so a CP-SAT model stands in.")
    return table


def peer(genre: str) -> str:
    return "CP-SAT" if genre in stand_ins.GENRES else "puzzlekit"


def race(bench: Bench, puzzle: Pencil) -> Race:
    name = peer(puzzle.genre)
    result = bench.race(puzzle, name, stand_ins.solve if puzzle.genre in stand_ins.GENRES else kit.solve, solve)
    for solver, outcome in ((name, result.theirs), ("puzc", result.ours)):
        bench.agree(puzzle.name, solver, outcome.answer if outcome else None, "the corpus", puzzle.solution)
    return result


def solve(puzc: Puzc, puzzle: Pencil) -> Outcome:
    def read(result: Json) -> str | None:
        if result["status"] == "none":
            return NO_SOLUTION
        if result["status"] != "unique":
            return SEVERAL if puzzle.solution else None
        name = ANSWER_NAMES[puzzle.genre]
        return flat(result["solutions"][0]["values"][name]) if name else None

    return puzc.without_start_up(["solve"], puzzle.text, read)
