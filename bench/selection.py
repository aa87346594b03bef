"""`select` beside lasso, a forest and other peers, on the same splits and judged by the same SVM.

    python3 bench/selection.py DATA sized|default|hidden|rare... [--other PROGRAM]

DATA is a folder of the tables as CSV, with the label in a column `class`. `--other` names a second
build of the program to run beside this one. Everything runs on one thread, two splits at a time.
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
from common import PROGRAM, swarmsift, table_path
from joblib import Parallel, delayed
from lightgbm import LGBMClassifier
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import RFE, f_classif
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedShuffleSplit
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import MinMaxScaler, scale
from sklearn.svm import SVC

Array = NDArray[Any]

TABLES = [
    *("sonar", "ionosphere", "wdbc", "vehicle", "satellite", "qsar-biodeg", "waveform-40"),
    *("mice-protein", "libras", "mdrr", "parkinson-speech", "dna", "isolet", "madelon", "pcmac"),
    *("orl", "yale", "colon", "arcene", "prostate-ge", "tox-171", "srbct"),
]
# No default was chosen on these.
FURTHER_TABLES = ["leukemia", "spectf", "segment", "vowel10", "letter", "soybean", "milk-powder"]


@dataclass
class Split:
    x: Array
    y: Array
    new_x: Array
    new_y: Array

    def accuracy(self, chosen: Array, cost: float = 10, gamma: float | None = None) -> float:
        x = self.x[:, chosen]
        svm = SVC(C=cost, gamma=gamma or 1 / max(x.var(axis=0).sum(), 1e-9)).fit(x, self.y)
        return 100 * float(svm.score(self.new_x[:, chosen], self.new_y))


def splits_of(path: Path, most_rows: int = 1200) -> Iterator[Split]:
    """70% of the rows train, scaled to their range. The fewer the rows, the more splits."""
    table = pd.read_csv(path)
    table = table[table.groupby("class")["class"].transform("size") >= 4]
    y = np.unique(table.pop("class"), return_inverse=True)[1]
    for name in table.select_dtypes(exclude=["number", "bool"]):
        table[name] = pd.factorize(table[name], sort=True)[0]
    table = table.astype(float)
    x = table.fillna(table.mean()).loc[:, table.std() > 0].to_numpy()
    rows = min(int(0.7 * len(y)), most_rows)
    count = 8 if len(y) <= 300 else 4 if len(y) <= 900 else 2
    tested = min(len(y) - rows, max(2000, most_rows))
    splitter = StratifiedShuffleSplit(count, train_size=rows, test_size=tested, random_state=7)
    for train, test in splitter.split(x, y):
        scaled = MinMaxScaler().fit(x[train]).transform(x)
        yield Split(scaled[train], y[train], scaled[test], y[test])


def run(program: Path, path: Path, *options: object) -> dict[str, Any]:
    result: dict[str, Any] = swarmsift("select", path, "--seed", 1, *options, program=program)
    return result


def select(program: Path, x: Array, y: Array, *options: object) -> dict[str, Any]:
    """The result, with the chosen columns' positions under `chosen`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        table = pd.DataFrame(x).add_prefix("x").assign(**{"class": [f"c{label}" for label in y]})
        table.to_csv(path, index=False, float_format="%.7g")
        result = run(program, path, "--validate", "none", "--threads", 1, *options)
    return result | {"chosen": np.array([int(name[1:]) for name in result["features"]])}


def by_f_test(x: Array, y: Array, size: int) -> Array:
    return np.argsort(-np.nan_to_num(f_classif(x, y)[0]))[:size]


def by_lasso(x: Array, y: Array, size: int) -> Array:
    one = LogisticRegression(C=0.3, l1_ratio=1, solver="liblinear", tol=0.01, random_state=0)
    models = OneVsRestClassifier(one).fit(scale(x), y).estimators_
    weights = np.abs([model.coef_[0] for model in models]).sum(axis=0)
    by_f = by_f_test(x, y, x.shape[1])
    return by_f[np.argsort(-weights[by_f], kind="stable")][:size]


def by_forest(x: Array, y: Array, size: int) -> Array:
    forest = RandomForestClassifier(200, random_state=0).fit(x, y)
    return np.argsort(-forest.feature_importances_)[:size]


def by_linear_rfe(x: Array, y: Array, size: int) -> Array:
    """RFE's step is fixed, so it is run again for each halving."""
    left = np.arange(x.shape[1])
    while len(left) > size:
        ridge = RidgeClassifier(alpha=0.3 * x[:, left].var(axis=0).sum())
        rfe = RFE(ridge, n_features_to_select=max(size, len(left) // 2), step=0.1)
        left = left[rfe.fit(x[:, left], y).support_]
    return left


def boosting() -> LGBMClassifier:
    return LGBMClassifier(importance_type="gain", n_jobs=1, random_state=0, verbose=-1)


def by_lightgbm(x: Array, y: Array, size: int) -> Array:
    return np.argsort(-boosting().fit(x, y).feature_importances_)[:size]


PEERS: dict[str, Callable[[Array, Array, int], Array]] = {
    "f-test": by_f_test,
    "lasso": by_lasso,
    "forest": by_forest,
    "linear rfe": by_linear_rfe,
    "lightgbm": by_lightgbm,
}


def at_given_size(split: Split, programs: dict[str, Path]) -> dict[str, float]:
    warnings.simplefilter("ignore")
    width = split.x.shape[1]
    size = max(2, round(width / 3)) if width <= 70 else 20 if width < 300 else 25
    row = {"all": split.accuracy(np.arange(width))}
    for name, program in programs.items():
        result = select(program, split.x, split.y, "--max-features", size, "--epsilon", 0)
        row |= {name: split.accuracy(result["chosen"]), f"{name} seconds": result["seconds"]}
    for name, peer in PEERS.items():
        start = time.process_time()
        chosen = peer(split.x, split.y, size)
        row |= {f"{name} seconds": time.process_time() - start, name: split.accuracy(chosen)}
    return row


def by_default(split: Split, programs: dict[str, Path]) -> dict[str, float]:
    row = {}
    for name, program in programs.items():
        result = select(program, split.x, split.y)
        row[name] = split.accuracy(result["chosen"])
        row[f"{name} own svm"] = split.accuracy(result["chosen"], result["cost"], result["gamma"])
        row[f"{name} size"] = len(result["chosen"])
        row[f"{name} seconds"] = result["seconds"]
    return row


def summary(table: pd.DataFrame) -> pd.Series:
    """Sizes and times get the geometric mean."""
    is_ratio = table.columns.str.endswith(("size", "seconds"))
    return table.mean().mask(is_ratio, np.exp(np.log(table).mean()))


def show_tables(data: Path, programs: dict[str, Path], measure: Callable[..., object]) -> None:
    means = {}
    with Parallel(2) as parallel:
        for name in TABLES + FURTHER_TABLES:
            rows = parallel(
                delayed(measure)(s, programs) for s in splits_of(table_path(data, name))
            )
            means[name] = pd.DataFrame(rows).mean()
    table = pd.DataFrame(means).T
    parts = {"odd tables": TABLES[::2], "even tables": TABLES[1::2], "mean": TABLES}
    for part, names in (parts | {"further tables": FURTHER_TABLES}).items():
        table.loc[part] = summary(table.loc[names])
    print(table.round(2).to_string(), flush=True)


def show_hidden(data: Path, programs: dict[str, Path]) -> None:
    """Signals that no column shows alone."""
    x = np.random.default_rng(0).random((1000, 2048))
    a, b = x[:, 700] - 0.5, x[:, 1500] - 0.5
    for name, program in programs.items():
        for shape, y in {"xor": a * b > 0, "ring": abs(np.hypot(a, b) - 0.35) < 0.115}.items():
            print(name, shape, "in x700 and x1500:", select(program, x, y)["features"][:10])
        for table in ("gametes-2way-1000", "gametes-3way-20"):
            print(
                name, table, run(program, table_path(data, table), "--validate", "none")["features"]
            )
        result = run(program, table_path(data, "madelon"))
        print(name, f"madelon {result['held_out']['score']:.1%} with {len(result['features'])}")


def show_rare(data: Path, programs: dict[str, Path]) -> None:
    """LightGBM's AUC on the chosen features, and on as many by its own importances."""

    def auc(split: Split, chosen: Array) -> float:
        model = boosting().fit(split.x[:, chosen], split.y)
        return float(roc_auc_score(split.new_y, model.predict_proba(split.new_x[:, chosen])[:, 1]))

    warnings.simplefilter("ignore")
    for table in ("ozone-8hr", "coil2000"):
        for name, program in programs.items():
            rows = []
            for split in splits_of(table_path(data, table), most_rows=10_000):
                chosen = select(program, split.x, split.y)["chosen"]
                own = by_lightgbm(split.x, split.y, len(chosen))
                rows.append((auc(split, chosen), auc(split, own), len(chosen)))
            print(name, table, "{:.3f} against {:.3f}, with {:.0f}".format(*np.mean(rows, axis=0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="+", choices=["sized", "default", "hidden", "rare"])
    parser.add_argument("--other", type=Path)
    given = parser.parse_args()
    programs = {"select": PROGRAM} | ({"other": given.other} if given.other else {})
    if "sized" in given.parts:
        show_tables(given.data, programs, at_given_size)
    if "default" in given.parts:
        show_tables(given.data, programs, by_default)
    if "hidden" in given.parts:
        show_hidden(given.data, programs)
    if "rare" in given.parts:
        show_rare(given.data, programs)


if __name__ == "__main__":
    main()
