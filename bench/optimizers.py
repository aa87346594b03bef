"""The swarms on the test functions, and `tune` beside scikit-learn's grid search.

usage: optimizers.py functions, or optimizers.py tuning DATA_FOLDER
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import pandas as pd
from common import measure_swarmsift, present_tables, print_row, swarmsift
from sklearn.model_selection import (
    GridSearchCV,
    PredefinedSplit,
    StratifiedKFold,
    cross_val_predict,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

FIXED = ("--seed", 1, "--threads", 1)
ALGORITHMS = ["cqpso", "qpso", "pso", "seoa"]
PAPERS_ITERATIONS = {"sphere": 200, "schwefel": 50, "rastrigin": 200, "ackley": 100}
TABLES = ["wine", "glass", "ionosphere", "sonar", "vehicle"]


def functions() -> None:
    print_row("function", "iterations", "dimensions", *ALGORITHMS)
    for name, iterations in PAPERS_ITERATIONS.items():
        for dimensions in (2, 10, 30):
            job = ("minimize", name, "--iterations", iterations, "--dimensions", dimensions, *FIXED)
            values = [swarmsift(*job, "--runs", 11, "--algorithm", a)["value"] for a in ALGORITHMS]
            print_row(name, iterations, dimensions, *(f"{value:.2g}" for value in values))


def grid_search(path: Path, splits: Path) -> tuple[float, float]:
    """Held-out accuracy and CPU seconds of 7 x 7 points on the same outer folds."""
    frame = pd.read_csv(path)
    rows, labels = frame.iloc[:, :-1].to_numpy(), frame.iloc[:, -1].to_numpy()
    grid = {
        "svc__C": [4.0**power for power in range(-1, 6)],
        "svc__gamma": [4.0**power for power in range(-4, 3)],
    }
    inner = StratifiedKFold(10, shuffle=True, random_state=1)
    search = GridSearchCV(make_pipeline(MinMaxScaler(), SVC()), grid, cv=inner)
    outer = PredefinedSplit(pd.read_csv(splits)["fold"])
    start = time.process_time()
    guesses = cross_val_predict(search, rows, labels, cv=outer)
    return float((guesses == labels).mean()), time.process_time() - start


def tuning(folder: Path) -> None:
    print_row("table", "untuned", "tuned", "CPU seconds", "grid search", "CPU seconds")
    results = []
    for name, path in present_tables(folder, TABLES):
        with tempfile.TemporaryDirectory() as scratch:
            splits = Path(scratch) / "splits.csv"
            result, run = measure_swarmsift("tune", path, "--save-splits", splits, *FIXED)
            grid_score, grid_seconds = grid_search(path, splits)
        held_out, seconds = result["held_out"], run.cpu_seconds
        untuned, tuned = held_out["untuned_score"], held_out["score"]
        results.append((100 * untuned, 100 * tuned, seconds, 100 * grid_score, grid_seconds))
        print_row(name, *(f"{figure:.1f}" for figure in results[-1]))
    print_row("mean", *(f"{statistics.mean(column):.1f}" for column in zip(*results, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["functions", "tuning"])
    parser.add_argument("folder", type=Path, nargs="?", default=Path("data"))
    arguments = parser.parse_args()
    if arguments.table == "functions":
        functions()
    else:
        tuning(arguments.folder)


if __name__ == "__main__":
    main()
