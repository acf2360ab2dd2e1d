"""puzc against a binary of an earlier commit, by the CPU time of whole processes, which suits a busy machine."""

import json
from dataclasses import replace
from statistics import geometric_mean

from . import process, standings
from .bench import Bench, Race
from .outcome import LIMIT, TIMED_OUT, Outcome, digest
from .process import FailedError
from .puzc import ANSWERED, REFUSED, Puzc, conclusion, presolved
from .puzzles import made
from .puzzles.kinds import ANSWER_NAMES, Case, Json, Source
from .report import Table, duration, times, timing

NOISE_RATIO = 1.5
NOISE_SECONDS = 0.001
"""A loss is beyond noise when it passes both of these."""

RUNS = 3
SLOW_SECONDS = 1
"""A puzzle that takes longer is run once, unless it looks like a loss."""

REFUSAL = "an error"
CRASH = "a crash"
LARGE = "large"
ROW_FAMILIES = {"additions": ["sums"], "pencil": list(ANSWER_NAMES)}
"""The benchmark's rows whose puzzles are not the family of the same name."""


def chosen_families(source: Source, rows: list[str] | None) -> list[str]:
    known = [*source.families(), LARGE]
    if rows is None:
        return known
    families = [family for row in rows for family in ROW_FAMILIES.get(row, [row])]
    if unknown := [family for family in families if family not in known]:
        raise FailedError(f"--against has no row {unknown[0]!r}; its rows are {', '.join([*known, *ROW_FAMILIES])}")
    return families


def cases(source: Source, family: str) -> list[Case]:
    if family == LARGE:
        largest = [source.family(genre)[-1] for genre in ("akari", "hitori")]
        return [*largest, Case("made-akari-100x100", made.akari(100)), Case("made-hitori-25x25", made.hitori(25))]
    return source.family(family)


def compare(bench: Bench, earlier: Puzc, rows: list[str] | None) -> Table:
    header = ["row", "files", "earlier time", "puzc's time", "speed-up", "losses", "undecided", "settled by presolve"]
    table = Table("Against the earlier binary", header)
    for family in chosen_families(bench.source, rows):
        races = [race for case in bench.chosen(cases(bench.source, family)) if (race := duel(bench, earlier, case))]
        add_family(table, family, races)
    table.notes.append(f"A loss is over {NOISE_RATIO:g}× and {duration(NOISE_SECONDS)} slower, or newly undecided.")
    return table


def add_family(table: Table, family: str, races: list[Race]) -> None:
    if newly_read := sum(map(is_newly_read, races)):
        table.notes.append(f"{family}: left out, since the earlier binary refuses them or crashes: {newly_read}.")
    races = [race for race in races if not is_newly_read(race)]
    if not races:
        return
    ours = [race.ours for race in races if race.ours]
    theirs = [race.theirs for race in races]
    now = geometric_mean(outcome.seconds for outcome in ours)
    before = geometric_mean(outcome.seconds for outcome in theirs)
    losses = [race for race in races if race.ours and is_loss(race.ours, race.theirs)]
    losses.sort(key=lambda race: race.speed_up or 0)
    table.rows.append(
        [
            family,
            f"{len(races):,}",
            duration(before),
            duration(now),
            times(before / now),
            str(len(losses)),
            f"{standings.undecided(ours)}, from {standings.undecided(theirs)}",
            standings.settled(ours),
        ]
    )
    if losses:
        table.notes.append(f"**{family} loses on** {'; '.join(map(standings.described, losses))}.")


def is_newly_read(race: Race) -> bool:
    return race.theirs.answer in (REFUSAL, CRASH) and race.ours is not None and race.ours.answer != race.theirs.answer


def is_loss(ours: Outcome, theirs: Outcome) -> bool:
    if not ours.finished:
        return theirs.finished
    return ours.seconds > max(NOISE_RATIO * theirs.seconds, theirs.seconds + NOISE_SECONDS)


def duel(bench: Bench, earlier: Puzc, case: Case) -> Race | None:
    """None where puzc fails, which is recorded."""
    race = bench.ours(case.name, lambda puzc: take_turns(puzc, earlier, case))
    if race is None or race.ours is None:
        return None
    ours = race.ours.answer
    theirs = race.theirs.answer
    bench.log(case.name, f"puzc {timing(race.ours)}, earlier {timing(race.theirs)}")
    if theirs in (REFUSAL, CRASH) or (ours == REFUSAL and case.may_refuse):
        return race
    if ours and theirs and case.known and summary(ours) == case.known != summary(theirs):
        bench.log(case.name, f"corrected: the earlier binary says {summary(theirs)}")
    else:
        bench.agree(case.name, "puzc", ours, "the earlier binary", theirs)
    return race


def take_turns(puzc: Puzc, earlier: Puzc, case: Case) -> Race:
    """The best of each side's runs. The sides alternate, so that both meet the same load."""
    ours = once(puzc, case)
    try:
        theirs = once(earlier, case)
    except FailedError:  # A crash of the earlier binary is no fault of this one.
        return Race(case.name, Outcome(LIMIT, CRASH), ours)
    if ours.finished and theirs.finished and (ours.answer == REFUSAL) == (theirs.answer == REFUSAL):
        for run in range(1, 2 * RUNS):
            if run >= runs_needed(ours, theirs):
                break
            ours = replace(ours, seconds=min(ours.seconds, once(puzc, case).seconds))
            theirs = replace(theirs, seconds=min(theirs.seconds, once(earlier, case).seconds))
    return Race(case.name, theirs, ours)


def runs_needed(ours: Outcome, theirs: Outcome) -> int:
    is_quick = max(ours.seconds, theirs.seconds) < SLOW_SECONDS
    if is_loss(ours, theirs):
        return 2 * RUNS if is_quick else RUNS
    return RUNS if is_quick else 1


def once(puzc: Puzc, case: Case) -> Outcome:
    command = [str(puzc.path), *case.command, "--jobs", "1", "--stats", "--json", "-"]
    done = process.run_on_cpu(command, LIMIT, case.text)
    if done is None:
        return TIMED_OUT
    if done.code == REFUSED:
        return Outcome(done.seconds, REFUSAL)
    if done.code not in ANSWERED:
        raise FailedError(f"{puzc.path} exited with {done.code}: {' '.join(done.messages.split())[:200]}")
    results = [json.loads(line) for line in done.output.rstrip("\n").split("\n")]
    answer = f"{conclusion(results[0])} ({digest(map(findings, results))})"
    return Outcome(done.seconds, answer, presolved=presolved(done, len(results)))


def summary(answer: str) -> str:
    return answer.partition(" (")[0]


def findings(result: Json) -> str:
    """What any right solver must say. Which solutions come first is free, so they count only when all are listed."""
    lists_all = result["complete"] and result["status"] != "optimal"
    solutions = result.get("solutions", []) if lists_all else []
    return "\n".join([conclusion(result), *sorted(json.dumps(one["values"], sort_keys=True) for one in solutions)])
