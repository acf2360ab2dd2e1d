"""Numbers and tables as Markdown."""

from dataclasses import dataclass, field

from .outcome import Outcome

ABSENT = "-"


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def markdown(self) -> str:
        lines = [self.header, ["---"] * len(self.header), *self.rows]
        parts = [f"## {self.title}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]
        if self.notes:
            parts.append("\n".join(f"- {note}" for note in self.notes))
        return "\n\n".join(parts) + "\n"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ABSENT
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def timing(outcome: Outcome | None) -> str:
    if outcome is None:
        return ABSENT
    return duration(outcome.seconds) if outcome.finished else f"over {outcome.seconds:g} s"


def times(ratio: float | None) -> str:
    return ABSENT if ratio is None else f"{figure(ratio)}×"


def memory(megabytes: float) -> str:
    return f"{figure(megabytes)} MB"


def tally(count: int | None) -> str:
    return ABSENT if count is None else f"{count:,}"
