"""Runs a program under a time limit, and measures its time or its peak memory."""

import math
import resource
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path

from .paths import WORK

KILLED_BY_TIMEOUT = (124, 137)
LONGEST_WAIT = 20
"""How many times its CPU limit a program may take by the clock."""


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


def run(
    command: list[str], limit: float, text: str = "", into: Path | None = None, cpu_limit: int | None = None
) -> Finished | None:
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
            if cpu_limit:
                resource.prlimit(child.pid, resource.RLIMIT_CPU, (cpu_limit, cpu_limit))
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


def run_on_cpu(command: list[str], limit: float, text: str) -> Finished | None:
    """As `run`, but the limit and the seconds are CPU time."""
    before = children_cpu_seconds()
    done = run(command, LONGEST_WAIT * limit, text, cpu_limit=math.ceil(limit))
    seconds = children_cpu_seconds() - before
    if done is None or seconds >= limit:
        return None
    # The kernel keeps the limit by a coarser clock, so it may kill a little early.
    if done.code == -signal.SIGKILL and seconds > limit / 2:
        return None
    return replace(done, seconds=seconds)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def footprint(command: list[str], limit: float, text: str = "", into: Path | None = None) -> Footprint:
    """Measures through GNU time, since a direct child's peak would start from this process's own."""
    with tempfile.NamedTemporaryFile("r", dir=WORK) as report:
        measure = ["time", "--quiet", "--format=%M", f"--output={report.name}"]
        done = run([*measure, "timeout", "--foreground", "--signal=KILL", str(limit), *command], 2 * limit, text, into)
        megabytes = int(report.read()) * 1024 / 1e6
    out_of_time = done is None or (done.code in KILLED_BY_TIMEOUT and done.seconds >= limit)
    return Footprint(megabytes, None if out_of_time else done)
