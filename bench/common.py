"""What the benchmarks share: running the program, measuring a process, and printing a table."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "swarmsift"

# A child's peak memory starts at its parent's, so a small parent does the measuring.
MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


@dataclass(frozen=True)
class Measured:
    output: str
    seconds: float
    cpu_seconds: float
    mebibytes: float
    """The peak of the largest process."""


def measure(*command: object) -> Measured:
    text = subprocess.check_output(
        [sys.executable, "-S", "-c", MEASURE, *map(str, command)], text=True
    )
    output, _, figures = text.rstrip("\n").rpartition("\n")
    return Measured(output, *map(float, figures.split()))


def mpirun(ranks: int) -> list[str]:
    """The launcher's words, or none for 0 ranks."""
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", "-np", str(ranks)] if ranks else []


def command_of(arguments: Sequence[object], ranks: int = 0) -> list[str]:
    return [*mpirun(ranks), str(PROGRAM), *map(str, arguments), "--json", "--quiet"]


def swarmsift(*arguments: object, ranks: int = 0) -> Any:
    """The program's JSON result."""
    return json.loads(subprocess.check_output(command_of(arguments, ranks)))


def table_path(folder: Path, name: str) -> Path:
    plain = folder / f"{name}.csv"
    return plain if plain.exists() else folder / f"{name}.csv.gz"


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
