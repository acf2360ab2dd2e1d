"""Builds puzc, and describes the machine and the peers."""

import json
import os
import platform
import re
import subprocess
from importlib.metadata import version
from pathlib import Path

from .paths import ROOT
from .process import FailedError


def build() -> Path:
    command = ["cargo", "build", "--release", "--locked", "--bin", "puzc", "--message-format=json-render-diagnostics"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        raise FailedError("puzc does not build")
    built = [path for line in done.stdout.splitlines() if (path := json.loads(line).get("executable"))]
    return Path(built[-1])


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def peers() -> str:
    found = [f"{package} {version(package)}" for package in ("ortools", "clingo", "puzzlekit")]
    for name, command, before in (
        ("qqwing", ["qqwing", "--version"], "qqwing"),
        ("MiniZinc", ["minizinc", "--version"], "version"),
        ("Gecode", ["minizinc", "--solvers"], "Gecode"),
    ):
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        number = re.search(rf"{before} ([\d.]+)", output)
        found.append(f"{name} {number[1]}" if number else name)
    return ", ".join(found)
