"""Runs a program under a time limit, and measures its time or its peak memory."""

import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from .paths import WORK

KILLED_BY_TIMEOUT = (124, 137)


class FailedError(Exception):
    """A program crashed, or said something that it should not have."""


@dataclass(frozen=True)
class Finished:
    seconds: float
    code: int
    output: str
    messages: str


@dataclass(frozen=True)
class Footprint:
    megabytes: float
    done: Finished | None


def run(command: list[str], limit: float, text: str = "", into: Path | None = None) -> Finished | None:
    """None when time runs out. With `into`, standard output goes to that file and is not read.

    The streams are files and the wait blocks, so that no polling and no reader adds to the time.
    """
    with (
        tempfile.TemporaryFile() as source,
        into.open("wb") if into else tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as messages,
    ):
        source.write(text.encode())
        source.seek(0)
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=source, stdout=output, stderr=messages) as child:
            alarm = threading.Timer(limit, child.terminate)
            alarm.start()
            try:
                code = child.wait()
                seconds = time.perf_counter() - start
            finally:
                alarm.cancel()
        if seconds >= limit:
            return None
        messages.seek(0)
        if into:
            return Finished(seconds, code, "", messages.read().decode())
        output.seek(0)
        return Finished(seconds, code, output.read().decode(), messages.read().decode())


def footprint(command: list[str], limit: float, text: str = "", into: Path | None = None) -> Footprint:
    """Measures through GNU time, since a direct child's peak would start from this process's own."""
    with tempfile.NamedTemporaryFile("r", dir=WORK) as report:
        measure = ["time", "--quiet", "--format=%M", f"--output={report.name}"]
        done = run([*measure, "timeout", "--foreground", "--signal=KILL", str(limit), *command], 2 * limit, text, into)
        megabytes = int(report.read()) * 1024 / 1e6
    out_of_time = done is None or (done.code in KILLED_BY_TIMEOUT and done.seconds >= limit)
    return Footprint(megabytes, None if out_of_time else done)
