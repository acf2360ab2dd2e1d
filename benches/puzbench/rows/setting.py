"""The setter's commands: generate and explain against qqwing, and candidates against puzc's own solve."""

import json
import re
from dataclasses import replace
from itertools import chain
from statistics import median

from .. import standings
from ..bench import Bench, Plain, Race
from ..outcome import LONG_LIMIT, SEVERAL, Outcome, digest, flat
from ..peers import qqwing
from ..puzc import Puzc
from ..puzzles.kinds import Json, SudokuSet, Variant
from ..report import Table, times, timing
from .sudoku import solve_variant

GENERATED = 200


def generate(bench: Bench) -> Table:
    def read(output: str) -> str:
        return qqwing.well_posed([givens(json.loads(line)["puzzle"]) for line in output.splitlines()])

    def ours(puzc: Puzc, rules: Plain) -> Outcome:
        arguments = ["generate", "-n", str(GENERATED), "--jobs", "1", "--json"]
        return puzc.whole_process(arguments, rules.text, LONG_LIMIT, read)

    table = standings.new_table("Generating")
    puzzles = bench.chosen([Plain(f"generate-{GENERATED}", "sudoku\n")])
    races = [bench.race(rules, "qqwing", lambda _: qqwing.generate(GENERATED), ours) for rules in puzzles]
    standings.add_row(table, f"{GENERATED} minimal sudoku", "qqwing --generate", races)
    table.notes.append("Whole processes. qqwing confirms that each puzzle has one solution.")
    return table


def index(cell: str) -> int:
    return (int(cell[1]) - 1) * 9 + int(cell[3]) - 1


def givens(text: str) -> str:
    """A generated sudoku as one line, whether its givens are in a grid or in statements."""
    text = re.sub(r"#.*", "", text)
    grid = re.search(r"\{(.*?)\}", text, re.DOTALL)
    cells = re.findall(r"[\d.]", grid[1].replace("0", ".")) if grid else ["."] * 81
    for cell, digit in re.findall(r"digit\[(r\dc\d)\] = (\d)", text):
        cells[index(cell)] = digit
    return "".join(cells)


def explain(bench: Bench) -> Table:
    table = standings.new_table("Explaining")
    for batch in bench.chosen(bench.source.sudoku_sets()[:1]):
        race = bench.race(batch, "qqwing --instructions", qqwing.explain, explain_batch)
        work = f"{batch.name}, {len(batch.puzzles):,} puzzles"
        standings.add_row(table, work, "qqwing --solve --instructions", [race])
    table.notes.append("Whole processes, printing text. The steps must end at qqwing's solutions.")
    return table


def explain_batch(puzc: Puzc, batch: SudokuSet) -> Outcome:
    outcome = puzc.whole_process(["explain", "--jobs", "1"], batch.text, LONG_LIMIT, lambda _: None)
    done = puzc.run(["explain", "--jobs", "1", "--json"], batch.text, LONG_LIMIT) if outcome.finished else None
    if done is None:
        return outcome
    results = zip(batch.puzzles, map(json.loads, done.output.splitlines()), strict=True)
    return replace(outcome, answer=digest(followed(puzzle, result["steps"]) for puzzle, result in results))


def followed(puzzle: str, steps: list[Json]) -> str:
    cells = list(puzzle)
    for conclusion in chain.from_iterable(step["conclusions"] for step in steps):
        if (cell := re.fullmatch(r"digit\[(r\dc\d)\]", conclusion["name"])) and len(conclusion["values"]) == 1:
            cells[index(cell[1])] = str(conclusion["values"][0])
    return "".join(cells)


def candidates(bench: Bench) -> Table:
    table = Table("Candidates", ["work", "runs", "time over solve's, median", "settled by presolve"])
    races = [race for puzzle in bench.chosen(bench.source.variants()) if (race := against_solve(bench, puzzle))]
    if ratios := [1 / race.speed_up for race in races if race.speed_up]:
        settled = standings.settled(race.ours for race in races if race.ours)
        table.rows.append(["sudoku variants", str(len(ratios)), times(median(ratios)), settled])
        worst = sorted((race for race in races if race.ours), key=lambda race: race.speed_up or 0)[: standings.LISTED]
        table.notes.append(f"The worst, candidates against solve: {'; '.join(map(standings.described, worst))}.")
    if unsolved := [race.name for race in races if not race.theirs.finished]:
        table.notes.append(f"Left out, since solve ran out of time: {', '.join(unsolved)}.")
    return table


def against_solve(bench: Bench, puzzle: Variant) -> Race | None:
    def read(result: Json) -> str:
        rows = result["candidates"]["digit"]
        return SEVERAL if any(len(cell) > 1 for row in rows for cell in row) else flat(map(chain.from_iterable, rows))

    solved = bench.ours(puzzle.name, lambda puzc: solve_variant(puzc, puzzle.text))
    if solved is None:
        return None
    if not solved.finished:
        return Race(puzzle.name, solved, None)
    ours = bench.ours(puzzle.name, lambda puzc: puzc.without_start_up(["candidates"], puzzle.text, read))
    bench.agree(puzzle.name, "solve", solved.answer, "candidates", ours.answer if ours else None)
    bench.log(puzzle.name, f"candidates {timing(ours)}, solve {timing(solved)}")
    return Race(puzzle.name, solved, ours)
