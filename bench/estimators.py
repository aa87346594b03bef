"""Times the Python estimators beside the program, on the same tables with the same seed.

After scripts/test-python: PYTHONPATH=build/python .venv/bin/python bench/estimators.py

Times are CPU seconds on one thread, the least of several runs in turn. The program's are for the
whole process, which reads the file. The estimator's are for `fit` or `predict` on the data frame
that pandas read from it. "Job alone" is the wall time that the program reports for itself.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from common import PROGRAM, measure, measure_swarmsift, print_row

import swarmsift

SAMPLES = Path(__file__).resolve().parents[1] / "data"
ESTIMATORS = {
    "select": swarmsift.SwarmSelector,
    "reduce": swarmsift.ReductSelector,
    "rules": swarmsift.RuleClassifier,
    "fuzzy": swarmsift.FuzzyClassifier,
}


def write_table(path: Path, rows: int, numbers: int, words: int) -> Path:
    """Three of the numbers and one column of words decide the class, which is wrong in 3%."""
    random = np.random.default_rng(1)
    cells = random.normal(size=(rows, numbers)).round(3)
    colours = random.choice(["red", "green", "blue", "grey"], (rows, words))
    is_high = cells[:, :3].sum(axis=1) + (colours[:, 0] == "red") > 0.3
    label = np.where(is_high ^ (random.random(rows) < 0.03), "high", "low")
    parts = [pd.DataFrame(cells).add_prefix("n"), pd.DataFrame(colours).add_prefix("w")]
    pd.concat([*parts, pd.Series(label, name="class")], axis=1).to_csv(path, index=False)
    return path


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def print_times(names: list[str], runs: list[tuple[float, float, float]]) -> None:
    job, program, estimator = np.min(runs, axis=0)
    times = ["" if np.isnan(seconds) else f"{seconds:.4f}" for seconds in (job, program, estimator)]
    print_row(*names, *times, f"{estimator / program:.2f}")


def compare(command: str, path: Path, frame: pd.DataFrame, model: Path, repeats: int) -> None:
    X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
    table = f"{path.stem}, {X.shape[0]:,} x {X.shape[1]:,}"
    estimator = ESTIMATORS[command](random_state=1)
    if "calibrate" in estimator.get_params():
        estimator.set_params(calibrate=False)
    runs = []
    for _ in range(repeats):
        result, run = measure_swarmsift(
            command, path, "--seed", 1, "--threads", 1, "--validate", "none"
        )
        runs.append((result["seconds"], run.cpu_seconds, cpu_seconds(partial(estimator.fit, X, y))))
        for key in result.keys() & {"features", "rules"}:
            if estimator.result_[key] != result[key]:
                raise SystemExit(f"{command} on {table}: the {key} differ from the program's.")
    print_times([table, command, "fit"], runs)

    if isinstance(estimator, swarmsift.RuleClassifier | swarmsift.FuzzyClassifier):
        estimator.save_model(model)
        runs = []
        for _ in range(repeats):
            run = measure(PROGRAM, "predict", model, path, "--quiet")
            runs.append((np.nan, run.cpu_seconds, cpu_seconds(partial(estimator.predict, X))))
        print_times([table, command, "predict"], runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="CSV files with the label last")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--commands", nargs="+", choices=ESTIMATORS, default=list(ESTIMATORS))
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", swarmsift.SwarmsiftWarning)

    print_row("table", "job", "step", "job alone", "program", "estimator", "ratio")
    print_row("---", "---", "---", "--:", "--:", "--:", "--:")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in arguments.files or [
            SAMPLES / "iris.csv",
            SAMPLES / "soybean.csv",
            write_table(folder / "tall.csv", 600_000, 16, 4),
            write_table(folder / "wide.csv", 200, 19_999, 1),
        ]:
            frame = pd.read_csv(path)
            for command in arguments.commands:
                compare(command, path, frame, folder / "model.json", arguments.repeats)


if __name__ == "__main__":
    main()
