"""The table that sets puzc beside a peer: geometric means, time-outs and the worst puzzles."""

from collections.abc import Iterable
from statistics import geometric_mean

from .bench import Race
from .outcome import LIMIT, Outcome
from .report import ABSENT, Table, duration, figure, tally, timing

LISTED = 5
HEADER = [
    "work",
    "runs",
    "peer",
    "peer's time",
    "puzc's time",
    "puzc is",
    "at worst",
    "undecided",
    "settled by presolve",
]


def new_table(title: str) -> Table:
    return Table(title, HEADER)


def add_row(table: Table, work: str, peer: str, races: list[Race]) -> None:
    if not races:
        return
    theirs = [race.theirs for race in races]
    ours = [race.ours for race in races if race.ours]
    ratios = [race.speed_up for race in races if race.speed_up]
    row = [work, str(len(races)), peer, duration(geometric_mean(outcome.seconds for outcome in theirs))]
    if len(ours) == len(races):
        row += [
            duration(geometric_mean(outcome.seconds for outcome in ours)),
            comparison(geometric_mean(ratios)),
            comparison(min(ratios)),
            f"puzc {undecided(ours)}, peer {undecided(theirs)}",
            settled(ours),
        ]
    else:
        row += [ABSENT, ABSENT, ABSENT, f"peer {undecided(theirs)}", ABSENT]
    table.rows.append(row)


def comparison(speed_up: float) -> str:
    return f"{figure(speed_up)}× faster" if speed_up >= 1 else f"{figure(1 / speed_up)}× slower"


def undecided(outcomes: Iterable[Outcome]) -> int:
    return sum(not outcome.finished for outcome in outcomes)


def settled(outcomes: Iterable[Outcome]) -> str:
    """How many puzzles presolve settled alone."""
    counts = [outcome.presolved for outcome in outcomes if outcome.presolved is not None]
    return tally(sum(counts) if counts else None)


def add_time_outs(table: Table, peer: str, races: list[Race]) -> None:
    theirs = [race.name for race in races if not race.theirs.finished]
    ours = [race.name for race in races if race.ours and not race.ours.finished]
    for solver, names in ((peer, theirs), ("puzc", ours)):
        if names:
            table.notes.append(f"{solver} ran out of time on {len(names)}, counted as {LIMIT:g} s: {', '.join(names)}.")


def add_worst(table: Table, work: str, races: list[Race]) -> None:
    timed = [race for race in races if race.ours and (race.ours.finished or race.theirs.finished)]
    ranked = sorted(timed, key=lambda race: race.speed_up or 0)
    losses = [race for race in ranked if (race.speed_up or 0) < 1]
    if losses:
        listed = "; ".join(map(described, losses[:LISTED]))
        table.notes.append(f"{work}: puzc is slower on {len(losses)} of {len(races)}. The worst: {listed}.")
    elif ranked:
        table.notes.append(f"{work}: no losses. The closest: {described(ranked[0])}.")


def add_slowest(table: Table, races: list[Race]) -> None:
    if timed := [race for race in races if race.ours]:
        slowest = max(timed, key=lambda race: race.ours.seconds if race.ours else 0)
        table.notes.append(f"puzc's slowest: {described(slowest)}.")


def described(race: Race) -> str:
    return f"{race.name} ({timing(race.ours)} against {timing(race.theirs)})"


def one_row(title: str, peer: str, races: list[Race]) -> Table:
    table = new_table(title)
    add_row(table, title.lower(), peer, races)
    add_time_outs(table, peer, races)
    add_worst(table, title, races)
    add_slowest(table, races)
    return table
