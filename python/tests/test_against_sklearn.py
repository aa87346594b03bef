"""The program's metrics, estimators and probabilities, checked against scikit-learn's."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, program, sample
from sklearn import metrics
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

SCRIPT = f"{sys.executable} {ROOT}/python/swarmsift/estimator_command.py"


def table(classes, rows=150, columns=4, seed=0):
    """No classes make a regression. The weights have a mean of 1."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns))
    y = x[:, 0] + x[:, 1] + random.normal(size=rows)
    if classes:
        y = np.digitize(y, np.quantile(y, [0.7] if classes == 2 else [0.3, 0.8]))
    weights = random.uniform(0.1, 3, rows)
    beside = {"w": weights / weights.mean(), "fold": np.arange(rows) % 5, "y": y}
    return pd.DataFrame(x).add_prefix("x").assign(**beside)


def saved(frame, folder, name="table.csv"):
    frame.to_csv(folder / name, index=False)
    return folder / name


def sklearn_score(metric, said, weights):
    y, predicted, shares = said["label"], said["prediction"], said.filter(like="p_").to_numpy()
    truth = np.eye(shares.shape[1])[y] if shares.shape[1] > 2 else y
    ranked = shares[:, 1] if shares.shape[1] == 2 else shares
    scorer, arguments, options = {
        "accuracy": (metrics.accuracy_score, (y, predicted), {}),
        "balanced-accuracy": (metrics.balanced_accuracy_score, (y, predicted), {}),
        "macro-f1": (metrics.f1_score, (y, predicted), {"average": "macro"}),
        "mcc": (metrics.matthews_corrcoef, (y, predicted), {}),
        "sensitivity": (metrics.recall_score, (y, predicted), {}),
        "specificity": (metrics.recall_score, (y, predicted), {"pos_label": 0}),
        "auc": (metrics.roc_auc_score, (truth, ranked), {}),
        "average-precision": (metrics.average_precision_score, (truth, ranked), {}),
        "log-loss": (metrics.log_loss, (y, shares), {}),
        "r2": (metrics.r2_score, (y, predicted), {}),
        "rmse": (metrics.root_mean_squared_error, (y, predicted), {}),
        "mae": (metrics.mean_absolute_error, (y, predicted), {}),
    }[metric]
    return scorer(*arguments, sample_weight=weights, **options)


OF_CLASSES = "accuracy balanced-accuracy macro-f1 mcc auc average-precision log-loss"
CASES = [(0, m) for m in ("r2", "rmse", "mae")] + [
    (k, m) for k in (2, 3) for m in OF_CLASSES.split()
]


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize(("classes", "metric"), CASES)
def test_every_metric_agrees_on_the_saved_predictions(tmp_path, classes, metric, is_weighted):
    frame = table(classes)
    # Rules give many equal probabilities.
    job = "rules" if classes == 2 else "select"
    columns = ["--ignore", "fold", "--weights" if is_weighted else "--ignore", "w"]
    options = ["--metric", metric, "--seed", 1, "--predictions", tmp_path / "said.csv"]
    held_out = program(job, saved(frame, tmp_path), *columns, *options)["held_out"]
    said = pd.read_csv(tmp_path / "said.csv")
    assert np.allclose(said["label"], frame["y"])
    for name, estimate in ({metric: held_out} | held_out["scores"]).items():
        expected = sklearn_score(name, said, frame["w"] if is_weighted else None)
        assert estimate["score"] == pytest.approx(expected, rel=1e-9), name
        assert estimate["interval"][0] < expected < estimate["interval"][1], name


TREE = "sklearn.tree.DecisionTree{} max_depth=3"
PEERS = {
    "svm": (["--gamma", 0.1], SVC(C=10, gamma=0.1), None),
    "linear": (["--estimator", "linear"], LogisticRegression(C=10, tol=1e-8), Ridge(0.1)),
    "knn": (["--estimator", "knn"], KNeighborsClassifier(), KNeighborsRegressor()),
    "own": (
        None,
        DecisionTreeClassifier(max_depth=3, random_state=0),
        DecisionTreeRegressor(max_depth=3, random_state=0),
    ),
}


@pytest.mark.parametrize("classes", [0, 2, 3])
@pytest.mark.parametrize(("name", "columns"), [*((name, 4) for name in PEERS), ("linear", 200)])
def test_every_estimator_cross_validates_alike(tmp_path, name, columns, classes):
    frame = table(classes, columns=columns)
    x, y, weights = frame.filter(like="x"), frame["y"], frame["w"]
    options, classifier, regressor = PEERS[name]
    if name == "own":
        options = [
            "--estimator-command",
            f"{SCRIPT} {TREE.format('Classifier' if classes else 'Regressor')}",
        ]
    unit = np.sqrt(np.cov(y, aweights=weights, ddof=0))
    peer = classifier if classes else regressor or SVR(C=10 * unit, epsilon=0.1 * unit, gamma=0.1)
    given = {} if name == "knn" else {"sample_weight": weights}
    predicted = cross_val_predict(peer, x, y, cv=PredefinedSplit(frame["fold"]), params=given)
    expected = (metrics.accuracy_score if classes else metrics.r2_score)(y, predicted, **given)
    options = [*options, "--weights" if given else "--ignore", "w", "--fold-column", "fold"]
    result = program("score", saved(frame, tmp_path), *options, "--scale", "none", "--threads", 1)
    assert result["results"][0]["cv_score"] == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("estimator", ["svm", "linear", "knn"])
@pytest.mark.parametrize("classes", [0, 3])
def test_a_saved_model_predicts_what_the_test_of_its_job_did(tmp_path, estimator, classes):
    new = saved(table(classes, seed=1), tmp_path, "new.csv")
    files = ["--test", new, "--model", tmp_path / "m.json", "--predictions", tmp_path / "said.csv"]
    options = ["--estimator", estimator, "--weights", "w", "--ignore", "fold", "--seed", 1]
    result = program("select", saved(table(classes), tmp_path), *options, *files)
    assert result["format_version"] == (1 if classes else 2)
    said = pd.read_csv(tmp_path / "said.csv")
    again = program("predict", tmp_path / "m.json", new, *["--probabilities"] * (classes > 0))
    np.testing.assert_allclose(np.array(again["predictions"], float), said["prediction"], atol=1e-9)
    if classes:
        np.testing.assert_allclose(again["probabilities"], said.filter(like="p_"), atol=1e-6)


@pytest.mark.parametrize("job", ["select", "tune", "reduce", "rules", "fuzzy"])
@pytest.mark.parametrize("validate", ["auto", "none"])
def test_every_models_probabilities_are_calibrated_on_new_rows(tmp_path, job, validate):
    training = saved(table(2, rows=1500).drop(columns=["w", "fold"]), tmp_path)
    new = table(2, rows=4000, seed=1)
    options = ["--metric", "balanced-accuracy", "--validate", validate, "--seed", 1]
    program(job, training, *options, "--model", tmp_path / "m.json")
    said = program(
        "predict", tmp_path / "m.json", saved(new, tmp_path, "new.csv"), "--probabilities"
    )
    shares = np.array(said["probabilities"])
    np.testing.assert_allclose(shares.sum(axis=1), 1)
    for rows in (shares[:, 1] < 0.3, shares[:, 1] >= 0.3):
        assert shares[rows, 1].mean() == pytest.approx(new["y"][rows].mean(), abs=0.07)


def test_score_judges_each_subset_on_another_cohort(tmp_path):
    frame, new = (table(0, seed=seed).drop(columns=["w", "fold"]) for seed in (0, 1))
    (tmp_path / "subsets").write_text("x0,x1\nx2\n")
    options = ["--subsets", tmp_path / "subsets", "--estimator", "linear", "--scale", "none"]
    result = program(
        "score", saved(frame, tmp_path), *options, "--test", saved(new, tmp_path, "new.csv")
    )
    for scored in result["results"]:
        names = scored["features"]
        expected = Ridge(0.1).fit(frame[names], frame["y"]).score(new[names], new["y"])
        assert scored["held_out_score"] == pytest.approx(expected)
    assert result["held_out"]["score"] == result["results"][0]["held_out_score"]


def test_the_bundled_command_gives_one_answer_on_threads_and_ranks():
    forest = f"{SCRIPT} sklearn.tree.ExtraTreeClassifier"
    words = ["select", sample("wine"), "--estimator-command", forest, "--folds", 3, "--size", 3]
    words += ["--evaluations", 20, "--validate", "holdout", "--seed", 1]
    launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-np", 3]
    command = [*launcher, ROOT / "build/swarmsift", *words, "--json", "--quiet"]
    on_ranks = json.loads(subprocess.check_output(list(map(str, command))))
    on_threads = program(*words)
    for key in ("features", "front", "held_out"):
        assert on_ranks[key] == on_threads[key]
