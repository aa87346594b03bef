"""Reduct sizes, the proof's time, and the speed of `reduce` beside scikit-rough.

usage: reducts.py sizes|speed|swarms DATA_FOLDER, or reducts.py tall
"""

import argparse
import math
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from common import measure_swarmsift, present_tables, print_row, swarmsift

SMALLEST = {
    "zoo": 5,
    "vote": 9,
    "lymphography": 6,
    "mushroom": 4,
    "soybean-large": 9,
    "soybean": 11,
    "sponge": 5,
    "sponge-substrate": 3,
}
LARGER = ["dna", "letter"]


def reduce_job(path: Path, *options: str) -> list[object]:
    return ["reduce", path, "--categorical", "all", "--validate", "none", *options]


def reduce(path: Path, *options: str) -> Any:
    return swarmsift(*reduce_job(path, "--threads", "1", *options))


def sizes(folder: Path, seeds: int) -> None:
    print_row("table", "smallest", "core", "cqpso", "before repair", "--plain", "proved", "ms")
    for name, path in present_tables(folder, list(SMALLEST)):
        seeded = [("--seed", str(seed)) for seed in range(1, seeds + 1)]
        alone = [reduce(path, "--no-proof", *seed) for seed in seeded]
        plain = [reduce(path, "--no-proof", "--plain", *seed) for seed in seeded]
        proved = [reduce(path, *seed) for seed in seeded]
        size = SMALLEST[name]
        print_row(
            name,
            size,
            len(proved[0]["core"]),
            sum(len(run["features"]) == size for run in alone),
            sum(run["swarm_size"] == size and run["found_by"] == "swarm" for run in alone),
            sum(len(run["features"]) == size for run in plain),
            sum(run["proven_minimal"] and len(run["features"]) == size for run in proved),
            f"{1000 * max(run['seconds'] for run in proved):.0f}",
        )


def peer(path: Path, repeats: int) -> tuple[float, int]:
    """The best time and size of its greedy reduct under any of its measures, once compiled."""
    from skrough import disorder_measures
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic

    frame = pd.read_csv(path, dtype=str, keep_default_na=False)
    codes = np.column_stack([pd.factorize(frame[name])[0] for name in frame])
    runs = []
    for disorder in ("conflicts_count", "gini_impurity", "entropy"):
        for _ in range(repeats + 1):
            start = time.process_time()
            (reduct,) = get_approx_reduct_greedy_heuristic(
                codes[:, :-1], codes[:, -1], getattr(disorder_measures, disorder), 0.0, seed=1
            )
            runs.append((time.process_time() - start, len(reduct.attrs)))
    return min(seconds for seconds, _ in runs), min(size for _, size in runs)


def ours(path: Path, options: list[str], repeats: int) -> tuple[float, int]:
    """One run's CPU time. Like the peer's, it leaves out start-up and reading."""

    def best_of(runs: int) -> tuple[float, Any]:
        job = reduce_job(path, "--threads", "1", "--seed", "1", "--runs", str(runs))
        measured = [measure_swarmsift(*job, *options) for _ in range(repeats)]
        return min(run.cpu_seconds for _, run in measured), measured[0][0]

    one, result = best_of(1)
    more = min(200, math.ceil(0.3 / result["seconds"]))
    return (best_of(1 + more)[0] - one) / more, len(result["features"])


def speed(folder: Path, repeats: int) -> None:
    modes = {
        "greedy": ["--algorithm", "greedy", "--no-proof"],
        "greedy and proof": ["--algorithm", "greedy"],
        "default": [],
    }
    print_row("table", "scikit-rough: ms (size)", *modes)
    ratios: dict[str, list[float]] = {mode: [] for mode in modes}
    for name, path in present_tables(folder, [*SMALLEST, *LARGER]):
        peer_seconds, peer_size = peer(path, repeats)
        cells = []
        for mode, options in modes.items():
            seconds, size = ours(path, options, repeats)
            ratios[mode].append(peer_seconds / seconds)
            cells.append(f"{1000 * seconds:.2f} ({size}) {ratios[mode][-1]:.3g}x")
        print_row(name, f"{1000 * peer_seconds:.1f} ({peer_size})", *cells)
    means = [f"{statistics.geometric_mean(ratios[mode]):.3g}x" for mode in modes]
    print_row("geometric mean", "", *means)


def swarms(folder: Path) -> None:
    """The paper's tables: sizes and times on all rows, and accuracy on ten holdouts."""
    algorithms = ["cqpso", "qpso", "pso", "greedy"]
    print_row("table", *algorithms)
    for name, path in present_tables(folder, ["zoo", "vote", "sponge", "soybean-large"]):
        cells = []
        for algorithm in algorithms:
            job = ["study", "compare", "reduce", str(path), "--algorithms", algorithm]
            job += ["--plain", "--evaluations", "3000", "--categorical", "all", "--runs", "10"]
            job += ["--seed", "1", "--threads", "1"]
            on_all_rows, run = measure_swarmsift(*job, "--validate", "none")
            held_out = swarmsift(*job)
            size, score = on_all_rows["rows"][0]["size"], held_out["rows"][0]["score"]
            seconds = run.cpu_seconds / 10
            cells.append(f"{size:.1f}, {1000 * seconds:.0f} ms, {score:.1%}")
        print_row(name, *cells)


def write_tall_table(path: Path, rows: int, noise: float) -> None:
    """Fifty attributes of four values. The class follows from six, except in the noisy rows."""
    random = np.random.default_rng(1)
    with path.open("wb") as out:
        out.write((",".join([*(f"a{i}" for i in range(50)), "class"]) + "\n").encode())
        for start in range(0, rows, 10_000):
            cells = random.integers(0, 4, (min(10_000, rows - start), 51), dtype=np.uint8)
            is_noisy = random.random(len(cells)) < noise
            cells[:, 50] = np.where(is_noisy, cells[:, 50], cells[:, 3:50:8].sum(axis=1) // 5)
            text = np.full((len(cells), 102), ord(","), dtype=np.uint8)
            text[:, ::2] = cells + ord("0")
            text[:, -1] = ord("\n")
            out.write(text.tobytes())


def tall(rows: int) -> None:
    print_row("random labels", "size", "lower bound", "seconds", "CPU seconds", "peak MB")
    for noise in (0.0, 0.05, 1.0):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "tall.csv"
            write_tall_table(path, rows, noise)
            result, run = measure_swarmsift(*reduce_job(path, "--seed", "1"))
        print_row(
            f"{noise:.0%}",
            len(result["features"]),
            result["lower_bound"],
            f"{run.seconds:.1f}",
            f"{run.cpu_seconds:.1f}",
            int(run.mebibytes),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["sizes", "speed", "swarms", "tall"])
    parser.add_argument("folder", type=Path, nargs="?", default=Path("data"))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--rows", type=int, default=1_000_000)
    arguments = parser.parse_args()
    if arguments.table == "sizes":
        sizes(arguments.folder, arguments.seeds)
    elif arguments.table == "speed":
        speed(arguments.folder, arguments.repeats)
    elif arguments.table == "swarms":
        swarms(arguments.folder)
    else:
        tall(arguments.rows)


if __name__ == "__main__":
    main()
