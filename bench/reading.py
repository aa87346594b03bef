"""Compares `swarmsift inspect` with pandas.read_csv on generated CSV files.

    python3 bench/reading.py --megabytes 100

Needs pandas. Each reader runs in a process of its own, and the times are CPU seconds.
swarmsift's is for the whole command; pandas' is for the read_csv call alone, without its import.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from common import PROGRAM, measure, print_row

PANDAS = """
import sys, time, pandas
start = time.process_time()
pandas.read_csv(sys.argv[1])
print(time.process_time() - start)
"""


@dataclass(frozen=True)
class Shape:
    name: str
    columns: int
    cell: Callable[[Random], str]


WORDS = ["red", "green", "blue", "dark brown", "white"]
SHAPES = [
    Shape("tall, 6 digits", 50, lambda random: f"{random.gauss(0, 1):.6g}"),
    Shape("tall, 17 digits", 50, lambda random: repr(random.gauss(0, 1))),
    Shape("tall, small integers", 50, lambda random: str(random.randrange(10))),
    Shape("tall, words", 50, lambda random: random.choice(WORDS)),
    Shape("wide, 6 digits", 50_000, lambda random: f"{random.gauss(0, 1):.6g}"),
]


def write_table(path: Path, shape: Shape, size: float) -> int:
    """Writes about `size` bytes, and returns the number of rows."""
    random = Random(1)
    cells = [shape.cell(random) for _ in range(200_000)]
    rows = 0
    with path.open("w") as out:
        written = out.write("".join(f"f{c}," for c in range(shape.columns)) + "class\n")
        while written < size:
            start = random.randrange(len(cells) - shape.columns)
            row = ",".join(cells[start : start + shape.columns])
            written += out.write(f"{row},{'ab'[rows % 2]}\n")
            rows += 1
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, nargs="+", default=[100])
    arguments = parser.parse_args()

    print_row(
        "table", "MB", "rows", "columns", "swarmsift s", "pandas s", "swarmsift MiB", "pandas MiB"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for megabytes in arguments.megabytes:
            for shape in SHAPES:
                rows = write_table(path, shape, megabytes * 1e6)
                ours = measure(PROGRAM, "inspect", path, "--quiet")
                pandas = measure(sys.executable, "-c", PANDAS, path)
                print_row(
                    shape.name,
                    f"{megabytes:g}",
                    f"{rows:,}",
                    f"{shape.columns:,}",
                    f"{ours.cpu_seconds:.2f}",
                    f"{float(pandas.output):.2f}",
                    f"{ours.mebibytes:.0f}",
                    f"{pandas.mebibytes:.0f}",
                )


if __name__ == "__main__":
    main()
