"""Classic problems in the general language, against CP-SAT at its default settings."""

from .. import standings
from ..bench import Bench
from ..outcome import Outcome
from ..peers import classics
from ..puzc import Puzc, conclusion
from ..puzzles.kinds import Case
from ..report import Table


def problems(bench: Bench) -> Table:
    races = []
    without_model = []
    for case in bench.chosen(bench.source.family("classics")):
        if classics.kind(case) not in classics.MODELS:
            without_model.append(case.name)
            continue
        race = bench.race(case, "CP-SAT", classics.solve, solve)
        races.append(race)
        for solver, outcome in (("CP-SAT", race.theirs), ("puzc", race.ours)):
            bench.agree(case.name, solver, outcome.answer if outcome else None, "the known answer", case.known)
    table = standings.one_row("Classic problems", "CP-SAT", races)
    decided = [race for race in races if race.theirs.finished and race.ours and race.ours.finished]
    if len(decided) < len(races):
        standings.add_row(table, "those that both decide", "CP-SAT", decided)
    table.notes.append("CP-SAT has its default settings and a model of its own. It counts by visiting each solution.")
    table.notes.append(
        "With `linearization_level` 2, which is not its default, CP-SAT decides the knights and the mutilated board "
        "by its linear relaxation, in hundredths of a second."
    )
    if without_model:
        table.notes.append(f"Left out, for want of a CP-SAT model: {', '.join(without_model)}.")
    return table


def solve(puzc: Puzc, case: Case) -> Outcome:
    return puzc.without_start_up(case.command, case.text, conclusion)
