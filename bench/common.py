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


def under_measure(command: Sequence[object]) -> list[str]:
    return [sys.executable, "-S", "-c", MEASURE, *map(str, command)]


def read_measured(command: Sequence[str]) -> Measured:
    text = subprocess.check_output(command, text=True)
    output, _, figures = text.rstrip("\n").rpartition("\n")
    return Measured(output, *map(float, figures.split()))


def measure(*command: object) -> Measured:
    return read_measured(under_measure(command))


def measure_rank_zero(command: Sequence[str], ranks: int) -> Measured:
    """Runs the command on all the ranks, and measures the first alone."""
    return read_measured(
        [*mpirun(1), *under_measure(command), ":", "-np", str(ranks - 1), *command]
    )


def mpirun(ranks: int) -> list[str]:
    """The launcher's words, or none for 0 ranks."""
    return ["mpirun", "--allow-run-as-root", "--oversubscribe", "-np", str(ranks)] if ranks else []


def command_of(
    arguments: Sequence[object], ranks: int = 0, program: Path | str = PROGRAM
) -> list[str]:
    return [*mpirun(ranks), str(program), *map(str, arguments), "--json", "--quiet"]


def swarmsift(*arguments: object, ranks: int = 0, program: Path | str = PROGRAM) -> Any:
    """The program's JSON result."""
    return json.loads(subprocess.check_output(command_of(arguments, ranks, program)))


def measure_swarmsift(*arguments: object) -> tuple[Any, Measured]:
    """The JSON result, and the cost of the whole process, with its start-up and reading."""
    run = measure(*command_of(arguments))
    return json.loads(run.output), run


def table_path(folder: Path, name: str) -> Path:
    """NAME.csv, unless the folder has only NAME.csv.gz."""
    plain, packed = folder / f"{name}.csv", folder / f"{name}.csv.gz"
    return packed if packed.exists() and not plain.exists() else plain


def present_tables(folder: Path, names: Sequence[str]) -> list[tuple[str, Path]]:
    """The name and file of each table that the folder has."""
    return [(name, path) for name in names if (path := table_path(folder, name)).exists()]


def table_name(path: Path) -> str:
    return path.name.removesuffix(".gz").removesuffix(".csv")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
