"""The estimators beside scikit-learn's, and LightGBM as the user's own.

    python3 bench/models.py DATA probabilities|speed|own...

DATA is a folder of the tables as CSV, with the label in a column `class`, and has those for
regression in `regression/`. The splits are those of selection.py. Everything runs on one thread.
"""

import argparse
import shlex
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from common import PROGRAM, swarmsift, table_path
from joblib import Parallel, delayed
from lightgbm import LGBMClassifier
from selection import Array, Split, select, splits_of
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

TABLES = [
    *("sonar", "ionosphere", "wdbc", "vehicle", "satellite", "qsar-biodeg", "waveform-40"),
    *("mdrr", "parkinson-speech", "dna"),
]
MORE_TABLES = ["libras", "mice-protein", "ozone-8hr", "colon", "prostate-ge", "srbct"]
TIMED = ["sonar", "wdbc", "vehicle", "qsar-biodeg", "satellite", "dna", "colon"]
TIMED_NUMBERS = ["concrete", "cpu-act", "puma32h", "solubility", "tecator-fat", "riboflavin"]
MOST_TIMED_ROWS = 2000
SCRIPT = PROGRAM.parents[1] / "python" / "swarmsift" / "estimator_command.py"


def saved(x: Array, y: Array, path: Path) -> Path:
    pd.DataFrame(x).add_prefix("x").assign(y=y).to_csv(path, index=False, float_format="%.7g")
    return path


def our_probabilities(split: Split, estimator: str) -> Array:
    """With all the features, and the estimator's own parameters."""
    with tempfile.TemporaryDirectory() as folder:
        training = saved(split.x, split.y, Path(folder, "a.csv"))
        new, model = saved(split.new_x, split.new_y, Path(folder, "b.csv")), Path(folder, "m.json")
        untuned = ("--particles", 1, "--evaluations", 1, "--metric", "accuracy")
        options = ("--estimator", estimator, "--seed", 1, "--threads", 1, "--model", model)
        swarmsift("tune", training, "--task", "classification", *untuned, *options)
        return np.array(swarmsift("predict", model, new, "--probabilities")["probabilities"])


def log_losses(split: Split) -> dict[str, float]:
    """Each peer is calibrated in both of scikit-learn's parametric ways."""
    warnings.simplefilter("ignore")
    peers = {
        "svm": SVC(C=10, gamma=1 / split.x.var(axis=0).sum()),
        "linear": LogisticRegression(C=10, max_iter=1000),
        "knn": KNeighborsClassifier(),
    }
    row = {}
    for name, peer in peers.items():
        row[name] = log_loss(split.new_y, our_probabilities(split, name))
        for method in ("sigmoid", "temperature"):
            calibrated = CalibratedClassifierCV(peer, method=method).fit(split.x, split.y)
            row[f"{name} {method}"] = log_loss(split.new_y, calibrated.predict_proba(split.new_x))
    raw = peers["linear"].fit(split.x, split.y).predict_proba(split.new_x)
    return row | {"linear raw": log_loss(split.new_y, raw)}


def with_lightgbm(split: Split) -> dict[str, float]:
    """Its accuracy on as many features as its own importances choose."""
    settings = {"n_estimators": 50, "num_leaves": 15, "n_jobs": 1, "verbose": -1}

    def fitted(chosen: Array) -> Any:
        return LGBMClassifier(importance_type="gain", **settings).fit(split.x[:, chosen], split.y)

    warnings.simplefilter("ignore")
    width = split.x.shape[1]
    size = min(max(2, round(width / 4)), 20)
    words = [sys.executable, str(SCRIPT), "lightgbm.LGBMClassifier"]
    command = shlex.join(words + [f"{name}={value}" for name, value in settings.items()])
    options = ("--estimator-command", command, "--size", size, "--folds", 5)
    result = select(PROGRAM, split.x, split.y, *options)
    own = np.argsort(-fitted(np.arange(width)).feature_importances_)[:size]
    row = {"size": size, "seconds": result["seconds"]}
    for name, chosen in {"select": result["chosen"], "importances": own}.items():
        row[name] = 100 * fitted(chosen).score(split.new_x[:, chosen], split.new_y)
    return row


def show_tables(data: Path, names: list[str], measure: Callable[[Split], dict[str, float]]) -> None:
    means = {}
    with Parallel(2) as parallel:
        for name in names:
            rows = parallel(delayed(measure)(s) for s in splits_of(table_path(data, name)))
            means[name] = pd.DataFrame(rows).mean()
    table = pd.DataFrame(means).T
    print(pd.concat([table, table.mean().to_frame("mean").T]).round(3).to_string(), flush=True)


def speeds(path: Path, is_number: bool) -> dict[str, float]:
    """How many times as fast one 10-fold cross-validation is as the fastest peer's."""
    table = pd.read_csv(path).sample(frac=1, random_state=0).head(MOST_TIMED_ROWS)
    y = table.iloc[:, -1].to_numpy()
    x = minmax_scale(table.iloc[:, :-1].to_numpy(float))
    folds = np.arange(len(y)) % 10
    nearest = KNeighborsRegressor if is_number else KNeighborsClassifier
    solvers = ["lbfgs"] + ["newton-cholesky"] * (x.shape[1] < 500)
    solvers += ["liblinear"] * (len(set(y)) == 2)
    peers = {
        "linear": [Ridge(0.1)]
        if is_number
        else [LogisticRegression(C=10, solver=solver, max_iter=1000) for solver in solvers],
        "knn": [nearest(algorithm=algorithm) for algorithm in ("brute", "kd_tree")],
    }

    def peer_seconds(peer: Any) -> float:
        start = time.perf_counter()
        cross_val_predict(peer, x, y, cv=PredefinedSplit(folds))
        return time.perf_counter() - start

    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        file = saved(np.column_stack([x, folds]), y, Path(folder, "table.csv"))
        options = ("--fold-column", f"x{x.shape[1]}", "--scale", "none", "--threads", 1)
        task = ("--task", "regression" if is_number else "classification")

        def seconds(*choice: str, repeats: int = 5) -> float:
            """As the peers do, it repeats the work in one process."""
            subsets = Path(folder, "subsets.txt")
            subsets.write_text(repeats * (",".join(f"x{i}" for i in range(x.shape[1])) + "\n"))
            result = swarmsift("score", file, *task, *options, *choice, "--subsets", subsets)
            return float(result["workers"][0]["busy_seconds"]) / repeats

        row = {"svm": seconds("--engine", "libsvm", repeats=1) / seconds()}
        for name, forms in peers.items():
            fastest = min(peer_seconds(peer) for peer in forms * 3)
            row[name] = fastest / seconds("--estimator", name)
    return row


def show_speeds(data: Path) -> None:
    warnings.simplefilter("ignore")
    for folder, names in {data: TIMED, data / "regression": TIMED_NUMBERS}.items():
        rows = {name: speeds(table_path(folder, name), folder != data) for name in names}
        table = pd.DataFrame(rows).T
        table.loc["geometric mean"] = np.exp(np.log(table).mean())
        print(table.round(1).to_string(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=["probabilities", "speed", "own"])
    given = parser.parse_args()
    if "probabilities" in given.parts:
        show_tables(given.data, TABLES + MORE_TABLES, log_losses)
    if "speed" in given.parts:
        show_speeds(given.data)
    if "own" in given.parts:
        show_tables(given.data, TABLES, with_lightgbm)


if __name__ == "__main__":
    main()
