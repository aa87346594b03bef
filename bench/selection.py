"""Measures default `select` on held-out rows, beside all features and forward selection.

    python3 bench/selection.py DATA_FOLDER [small] [noise] [wide] [--runs 10] [--no-peer]

Every figure is a mean over stratified 70/30 splits. Forward selection is scikit-learn's, with the
same SVM on the same splits. Needs numpy and scikit-learn.
"""

import argparse
import csv
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from common import print_row, swarmsift, table_path

SMALL = ["wine", "glass", "ionosphere", "sonar", "wdbc", "vehicle", "pima", "spectf", "vowel10"]
WIDE = ["colon", "leukemia", "madelon"]
NOISE_COLUMNS = 60


def select(path: Path, args: argparse.Namespace, *options: str) -> Any:
    split = ["--test-fraction", "0.3", "--runs", str(args.runs), "--seed", str(args.seed)]
    return swarmsift("select", path, *split, *options, *args.options.split())


def read_rows(path: Path) -> list[list[str]]:
    with path.open(newline="") as file:
        return list(csv.reader(file))


def forward_selection(path: Path, splits: Path) -> tuple[float, float]:
    """The mean accuracy and size of forward selection, stopped when a step gains nothing."""
    from sklearn.feature_selection import SequentialFeatureSelector
    from sklearn.model_selection import StratifiedKFold
    from sklearn.preprocessing import MinMaxScaler
    from svm_peer import DefaultSvm

    rows = read_rows(path)[1:]
    cells = np.array([row[:-1] for row in rows], dtype=float)
    labels = np.array([row[-1] for row in rows])
    scores, sizes = [], []
    for test in np.array(read_rows(splits)[1:], dtype=int).T[1:] == 1:
        x = MinMaxScaler().fit(cells[~test]).transform(cells)
        folds = StratifiedKFold(5, shuffle=True, random_state=0)
        selector = SequentialFeatureSelector(DefaultSvm(), tol=1e-9, cv=folds)
        x = selector.fit(x[~test], labels[~test]).transform(x)
        scores.append(DefaultSvm().fit(x[~test], labels[~test]).score(x[test], labels[test]))
        sizes.append(x.shape[1])
    return float(np.mean(scores)), float(np.mean(sizes))


def figures(result: Any) -> list[float]:
    """Accuracy with all features and with the chosen, the size, its share, and the gain."""
    held_out = result["held_out"]
    size = float(np.mean([run["size"] for run in result["runs"]]))
    share = size / result["feature_count"]
    scores = [held_out["all_features_score"], held_out["score"]]
    return [100 * scores[0], 100 * scores[1], 100 * held_out["gain"], size, 100 * share]


def print_table(header: list[str], rows: Any, with_mean: bool = True) -> None:
    print()
    print_row(*header)
    printed = []
    for name, values in rows:
        print_row(name, *(f"{value:.1f}" for value in values))
        printed.append(values)
    if with_mean:
        print_row("mean", *(f"{value:.2f}" for value in np.mean(printed, axis=0)))


def small_row(name: str, args: argparse.Namespace, scratch: Path) -> list[float]:
    path, splits = table_path(args.data, name), scratch / "splits.csv"
    result = select(path, args, "--save-splits", str(splits))
    if args.no_peer:
        return figures(result)
    score, size = forward_selection(path, splits)
    return [*figures(result), 100 * score, 100 * size / result["feature_count"]]


def noise_row(name: str, args: argparse.Namespace, scratch: Path) -> list[float]:
    header, *rows = read_rows(table_path(args.data, name))
    cells, random = np.array(rows), np.random.default_rng(args.seed)
    copies = [random.permutation(cells[:, i % (len(header) - 1)]) for i in range(NOISE_COLUMNS)]
    path = scratch / "noisy.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerow([f"shuffled_{i}" for i in range(NOISE_COLUMNS)] + header)
        csv.writer(file).writerows(np.column_stack([*copies, cells]))
    result = select(path, args)
    kept = [sum(f.startswith("shuffled_") for f in run["features"]) for run in result["runs"]]
    return [*figures(result)[:4], 100 * float(np.mean(kept)) / NOISE_COLUMNS]


def wide_row(name: str, args: argparse.Namespace) -> list[float]:
    result = select(table_path(args.data, name), args)
    return [*figures(result)[:4], result["seconds"] / (args.runs + 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["small", "noise", "wide"])
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-peer", action="store_true", help="skip forward selection")
    parser.add_argument("--options", default="", help="more options for select, as one text")
    args = parser.parse_args()
    common = ["table", "all", "chosen", "gain", "features"]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if "small" in args.parts:
            header = [*common, "% kept"] + ([] if args.no_peer else ["forward", "% kept"])
            print_table(header, ((name, small_row(name, args, scratch)) for name in SMALL))
        if "noise" in args.parts:
            print_table([*common, "% noise"], ((n, noise_row(n, args, scratch)) for n in SMALL))
        if "wide" in args.parts:
            print_table([*common, "s/search"], ((n, wide_row(n, args)) for n in WIDE), False)


if __name__ == "__main__":
    main()
