"""The table that sets puzc beside a peer: geometric means, the target, time-outs and the worst puzzles."""

from statistics import geometric_mean

from .bench import Race
from .outcome import LIMIT
from .report import ABSENT, Table, duration, met, times, timing

LISTED = 5


def new_table(title: str) -> Table:
    return Table(title, ["work", "runs", "peer", "peer's time", "puzc's time", "speed-up", "target", "met"])


def add_row(
    table: Table, work: str, peer: str, races: list[Race], target: float | None, worst_loss: float | None = None
) -> None:
    """`target` is the least speed-up of the mean, and `worst_loss` the most by which one puzzle may be slower."""
    if not races:
        return
    ours = [race.ours.seconds for race in races if race.ours]
    ratios = [race.speed_up for race in races if race.speed_up]
    whole = len(ours) == len(races)
    speed_up = geometric_mean(ratios) if whole else None
    reached = None
    if speed_up and target:
        reached = speed_up > target and (worst_loss is None or min(ratios) >= 1 / worst_loss)
    table.rows.append(
        [
            work,
            str(len(races)),
            peer,
            duration(geometric_mean(race.theirs.seconds for race in races)),
            duration(geometric_mean(ours) if whole else None),
            times(speed_up),
            goal(target) + (f", none over {worst_loss:g}× slower" if worst_loss else ""),
            met(reached),
        ]
    )


def goal(target: float | None) -> str:
    if target is None:
        return ABSENT
    return "ahead" if target == 1 else f"{target:g}× faster" if target > 1 else f"at most {1 / target:g}× slower"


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


def described(race: Race) -> str:
    return f"{race.name} ({timing(race.ours)} against {timing(race.theirs)})"


def one_row(title: str, peer: str, races: list[Race], target: float, worst_loss: float | None = None) -> Table:
    table = new_table(title)
    add_row(table, title.lower(), peer, races, target, worst_loss)
    add_time_outs(table, peer, races)
    add_worst(table, title, races)
    return table
