"""`select` for a number, beside LightGBM, lasso and a forest, on the same splits.

    python3 bench/regression.py DATA default|sized...

DATA is a folder of tables as CSV, with the label in a column `target`. Cells are R² on the 30% of
the rows that no method saw. Everything runs on one thread, two splits at a time.
"""

import argparse
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from common import swarmsift, table_name
from joblib import Parallel, delayed
from lightgbm import LGBMRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import lars_path
from sklearn.metrics import r2_score
from sklearn.model_selection import ShuffleSplit
from sklearn.preprocessing import scale

MOST_TRAINING_ROWS = 3000
RUNTIME = ("--seed", 1, "--threads", 1)
ONE_FIT = ("--validate", "none", "--no-calibrate", *RUNTIME)


@dataclass
class Split:
    training: pd.DataFrame
    test: pd.DataFrame

    @property
    def names(self) -> list[str]:
        return list(self.training.columns.drop("target"))

    def numbers(self) -> Any:
        codes = self.training[self.names].apply(
            lambda column: column.cat.codes if column.dtype == "category" else column
        )
        return codes.fillna(codes.mean()).to_numpy(float)

    def ours(self, job: str, *options: object) -> dict[str, Any]:
        """The job's result, with its model's R² on the test rows."""
        with tempfile.TemporaryDirectory() as folder:
            training, test, model = (Path(folder, name) for name in ("a.csv", "b.csv", "m.json"))
            self.training.to_csv(training, index=False)
            self.test.to_csv(test, index=False)
            task = ("--task", "regression")
            result: dict[str, Any] = swarmsift(
                job, training, *task, *options, *ONE_FIT, "--model", model
            )
            predicted = swarmsift("predict", model, test)["predictions"]
        return result | {"r2": r2_score(self.test["target"], predicted)}

    def lightgbm(self, names: list[str]) -> float:
        model = LGBMRegressor(n_jobs=1, random_state=0, verbose=-1)
        model.fit(self.training[names], self.training["target"])
        return float(model.score(self.test[names], self.test["target"]))


def splits_of(path: Path) -> Iterator[Split]:
    table = pd.read_csv(path)
    table.columns = [*(f"x{i}" for i in range(table.shape[1] - 1)), "target"]
    table = table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "category"))
    rows = min(int(0.7 * len(table)), MOST_TRAINING_ROWS)
    count = 8 if len(table) <= 300 else 4 if len(table) <= 1300 else 2
    for training, test in ShuffleSplit(count, train_size=rows, random_state=7).split(table):
        yield Split(table.iloc[training], table.iloc[test])


def by_default(split: Split) -> dict[str, float]:
    result = split.ours("select")
    return {
        "select": result["r2"],
        "lightgbm": split.lightgbm(split.names),
        "share kept": len(result["features"]) / len(split.names),
        "seconds": result["seconds"],
    }


def by_lasso(x: Any, y: Any, size: int) -> Any:
    """The first to enter its path."""
    return lars_path(scale(x), y - y.mean(), method="lasso", max_iter=4 * size)[1][:size]


def by_forest(x: Any, y: Any, size: int) -> Any:
    forest = RandomForestRegressor(200, max_features=1 / 3, random_state=0).fit(x, y)
    return np.argsort(-forest.feature_importances_)[:size]


def at_given_size(split: Split) -> dict[str, float]:
    """Every subset is judged by the same tuned SVM, and by LightGBM."""
    warnings.simplefilter("ignore")
    size = min(12, max(2, round(len(split.names) / 4)))
    result = split.ours("select", "--size", size)
    chosen, seconds = {"select": result["features"]}, {"select seconds": result["seconds"]}
    for name, peer in {"lasso": by_lasso, "forest": by_forest}.items():
        start = time.process_time()
        positions = peer(split.numbers(), split.training["target"].to_numpy(), size)
        seconds[f"{name} seconds"] = time.process_time() - start
        chosen[name] = [split.names[position] for position in positions]
    tuned = ("--search-rows", 1000, "--features")
    row = {name: split.ours("tune", *tuned, ",".join(kept))["r2"] for name, kept in chosen.items()}
    row |= {f"{name} by lightgbm": split.lightgbm(kept) for name, kept in chosen.items()}
    return row | seconds


def show(data: Path, measure: Callable[[Split], dict[str, float]]) -> None:
    means = {}
    with Parallel(2) as parallel:
        for path in sorted(data.glob("*.csv*")):
            rows = parallel(delayed(measure)(split) for split in splits_of(path))
            means[table_name(path)] = pd.DataFrame(rows).mean()
    table = pd.DataFrame(means).T
    parts = {"odd tables": table.iloc[::2], "even tables": table.iloc[1::2], "mean": table}
    summary = pd.DataFrame({name: part.mean() for name, part in parts.items()}).T
    print(pd.concat([table, summary]).round(3).to_string(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=["default", "sized"])
    given = parser.parse_args()
    for part in given.parts:
        show(given.data, by_default if part == "default" else at_given_size)


if __name__ == "__main__":
    main()
