"""What a release stored must open in every later version.

Each folder holds files that the release of its name made from its table.csv. They never change.
"""

import json
import pickle
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "build" / "swarmsift"


def each(suffix):
    paths = sorted(HERE.glob(f"*/*.{suffix}"))
    return pytest.mark.parametrize("path", paths, ids=[str(p.relative_to(HERE)) for p in paths])


def beside(path, suffix):
    return path.with_name(f"{path.name.split('.')[0]}.{suffix}")


def run(*arguments):
    return subprocess.check_output([PROGRAM, *map(str, arguments), "--quiet"], text=True)


@each("model.json")
def test_a_model_predicts_as_it_did(path):
    expected = beside(path, "predictions.csv").read_text()
    assert run("predict", path, path.with_name("table.csv")) == expected


@each("result.json")
def test_a_result_is_shown_whole(path, tmp_path):
    stored = json.loads(path.read_text())
    shown = json.loads(run("report", path, "--json", "--html", tmp_path / "page.html"))
    assert {key: shown[key] for key in stored} == stored
    text, page = run("report", path), (tmp_path / "page.html").read_text()
    if stored.get("held_out"):
        score = f"{stored['held_out']['score']:.1%}"
        assert score in text and score in page
    assert "</html>" in page


@each("checkpoint")
def test_a_checkpoint_resumes(path, tmp_path):
    stored = json.loads(beside(path, "result.json").read_text())
    job = stored["command"]
    if job == "minimize":
        arguments = ["sphere", "--dimensions", 2, "--iterations", 4, "--particles", 5]
    else:
        arguments = [path.with_name("table.csv"), "--outer-folds", 2, "--evaluations", 40]
    if job == "reduce":
        arguments += ["--model", tmp_path / "model.json"]
    copy = shutil.copy(path, tmp_path)
    resumed = json.loads(run(job, *arguments, "--checkpoint", copy, "--json"))
    fresh = json.loads(run(job, *arguments, "--seed", 1, "--json"))
    assert resumed["seed"] == 1
    # The default selector of 0.1.0 scored other subsets on other rows.
    assert resumed["from_checkpoint"] > 0 or job == "select"
    for key in ("features", "held_out", "rules", "value"):
        assert resumed.get(key) == fresh.get(key)


@each("pickle")
def test_a_pickled_estimator_works_and_fits_again(path):
    X = pd.read_csv(path.with_name("table.csv"))
    y = X.pop("class")
    estimator = pickle.loads(path.read_bytes())
    if hasattr(estimator, "predict"):
        assert estimator.score(X, y) > 0.85
    else:
        assert list(estimator.get_feature_names_out()) == estimator.features_
        assert estimator.transform(X).shape == (len(X), len(estimator.features_))
    assert "size" in estimator.features_
    assert "size" in estimator.fit(X, y).features_
