"""Times every command and algorithm through the program, on threads and under mpirun.

    python3 bench/speed.py DATA_FOLDER [--tables A,B] [--jobs select,rules] [--ranks 2] [--peers]

A command's default algorithm runs with its defaults, held-out estimate and saved model included.
The others run one search of 300 proposals, or one fit. Times are for the whole process, and memory
is the peak of the largest process. The tables other than sonar and satellite are generated.
`--peers` then runs the benchmarks that give each job's ratio to its peer. Needs numpy and pandas.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from common import PROGRAM, command_of, measure, print_row, table_path

OTHER_ALGORITHMS = {
    "select": ["ap-pso-plain", "bpso", "mdpso", "hga", "sfs"],
    "reduce": ["qpso", "pso", "greedy"],
    "rules": ["pso", "seoa"],
    "fuzzy": ["qea", "ga"],
    "tune": [],
}
PEER_BENCHMARKS = [
    ["peers.py"],
    ["rules.py", "peers"],
    ["fuzzy.py", "peer"],
    ["reducts.py", "speed"],
]


def numeric(rows: int, columns: int, classes: int = 2) -> Any:
    """The first five columns hold two clusters for each class, and the rest are noise."""
    random = np.random.default_rng(1)
    cluster = random.integers(2 * classes, size=rows)
    cells = random.normal(size=(rows, columns))
    cells[:, :5] += 2.5 * random.normal(size=(2 * classes, 5))[cluster]
    return pd.DataFrame(cells.round(3)).add_prefix("x").assign(label=cluster % classes)


def categorical(rows: int, columns: int) -> Any:
    """The label is a rule over four columns, wrong on one row in fifty."""
    random = np.random.default_rng(1)
    codes = random.integers(4, size=(rows, columns))
    label = ((codes[:, 0] < 2) & (codes[:, 1] != 0)) | (codes[:, 2] == codes[:, 3])
    words = np.array(["red", "green", "blue", "grey"])[codes]
    return pd.DataFrame(words).add_prefix("x").assign(label=label ^ (random.random(rows) < 0.02))


GENERATED: dict[str, Callable[[], Any]] = {
    "60000x10": partial(numeric, 60_000, 10),
    "600000x10": partial(numeric, 600_000, 10),
    "200x2000": partial(numeric, 200, 2_000),
    "200x20000": partial(numeric, 200, 20_000),
    "40-classes": partial(numeric, 4_000, 16, 40),
    "categorical": partial(categorical, 5_000, 20),
}


def calls(path: Path, model: Path) -> Iterator[tuple[str, list[object]]]:
    yield "inspect", ["inspect", path]
    yield "score", ["score", path, "--search-rows", 20_000]
    for job, algorithms in OTHER_ALGORITHMS.items():
        yield job, [job, path, "--seed", 1, "--model", model]
        yield f"{job} predict", ["predict", model, path]
        for algorithm in algorithms:
            budget = ["--evaluations", 300] if job == "select" else []
            options = ["--algorithm", algorithm, "--validate", "none", "--seed", 1, *budget]
            yield f"{job} {algorithm}", [job, path, *options]


def time_call(table: str, name: str, arguments: list[object], ranks: int) -> None:
    runs = [measure(*command_of(arguments, count)) for count in ([0, ranks] if ranks else [0])]
    held_out = json.loads(runs[0].output).get("held_out")
    figures = [f"{run.seconds:.2f} | {run.mebibytes:.0f}" for run in runs]
    print_row(table, name, f"{100 * held_out['score']:.1f}" if held_out else "", *figures)


def run_peer_benchmarks(data: Path) -> None:
    here = Path(__file__).parent
    subprocess.run([PROGRAM.parent / "bench" / "solver", data], check=True)
    subprocess.run([sys.executable, here / "reading.py"], check=True)
    for script, *words in PEER_BENCHMARKS:
        subprocess.run([sys.executable, here / script, *words, data], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tables", default=",".join(["sonar", "satellite", *GENERATED]))
    parser.add_argument("--jobs", help="only these rows, such as 'select,select sfs'")
    parser.add_argument("--ranks", type=int, default=2, help="0 skips mpirun")
    parser.add_argument("--peers", action="store_true")
    args = parser.parse_args()
    under_mpirun = [f"s on {args.ranks} ranks", "MiB"] if args.ranks else []
    print_row("table", "job", "held-out %", "s on threads", "MiB", *under_mpirun)
    for algorithm in ["cqpso", "qpso", "pso", "seoa"]:
        if args.jobs is None or "minimize" in args.jobs.split(","):
            call: list[object] = ["minimize", "rastrigin", "--algorithm", algorithm, "--seed", 1]
            time_call("rastrigin", f"minimize {algorithm}", call, args.ranks)
    for table in args.tables.split(","):
        with tempfile.TemporaryDirectory() as folder:
            path = table_path(args.data, table)
            if table in GENERATED:
                path = Path(folder) / "table.csv"
                GENERATED[table]().to_csv(path, index=False)
            for name, call in calls(path, Path(folder) / "model.json"):
                if args.jobs is None or name in args.jobs.split(","):
                    time_call(table, name, call, args.ranks)
    if args.peers:
        run_peer_benchmarks(args.data)


if __name__ == "__main__":
    main()
