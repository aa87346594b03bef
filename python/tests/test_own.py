"""The user's own estimator, splits, weights, groups and costs."""

import os
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from conftest import ESTIMATORS, each_classifier, every_job, program
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, ShuffleSplit, TimeSeriesSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils import estimator_checks

from swarmsift import SwarmSelector


@pytest.fixture
def numbers():
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.normal(size=(120, 6)), columns=list("abcdef"))
    return X, 2 * X["b"] + X["e"] ** 2 + 0.2 * random.normal(size=120)


@pytest.mark.parametrize(
    "options", [{"task": "regression"}, {"estimator": "linear"}, {"estimator": "knn"}]
)
def test_other_tasks_and_estimators_pass_check_estimator(options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results = estimator_checks.check_estimator(SwarmSelector(**options))
    passed = {result["check_name"] for result in results if result["status"] == "passed"}
    assert "check_sample_weight_equivalence_on_dense_data" in passed


def test_the_task_follows_from_y_as_in_the_program(numbers, tmp_path):
    X, y = numbers
    selector = SwarmSelector(random_state=1, metric="neg_mean_absolute_error").fit(X, y)
    X.assign(y=y).to_csv(tmp_path / "table.csv", index=False)
    result = program("select", tmp_path / "table.csv", "--metric", "mae", "--seed", 1)
    assert selector.features_ == result["features"]
    assert {"b", "e"} <= set(selector.features_)
    assert selector.result_["cv_score"] == result["cv_score"]
    assert SwarmSelector().fit(X, (y > 1).astype(float)).result_["task"] == "classification"


def test_the_features_suit_the_users_own_model(numbers):
    X, y = numbers
    options = {"random_state": 0, "cv": 3, "n_jobs": 2}
    assert SwarmSelector(estimator=Ridge(), **options).fit(X, y).features_[0] == "b"
    curved = make_pipeline(PolynomialFeatures(), Ridge(1e-3))
    selector = SwarmSelector(estimator=curved, **options).fit(X, y, sample_weight=1 + (X["a"] > 0))
    assert selector.features_ == ["b", "e"]
    assert pickle.loads(pickle.dumps(selector)).transform(X).shape == (120, 2)


def test_the_users_estimator_sees_the_users_classes(numbers):
    X, y = numbers
    labels = np.where(X["c"] > 0, "9.5", "10.5")
    own = LogisticRegression(class_weight={"9.5": 2, "10.5": 1})
    selector = SwarmSelector(estimator=own, cv=3, n_features_to_select=1, random_state=0).fit(
        X, labels
    )
    assert selector.features_ == ["c"]
    assert selector.result_["cv_score"] > 0.8


def test_own_splits_in_time_get_no_random_estimate(numbers):
    with pytest.raises(ValueError, match="`time`"):
        SwarmSelector(cv=TimeSeriesSplit(), validate="nested").fit(*numbers)


def test_a_local_class_runs_in_other_processes_and_its_error_is_told(numbers):
    caller = os.getpid()

    class Failing(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            raise RuntimeError("far away" if os.getpid() != caller else "at home")

        def predict(self, X):
            return X[:, 0]

    with pytest.raises(ValueError, match="`estimator` failed: RuntimeError: far away"):
        SwarmSelector(estimator=Failing()).fit(*numbers)


@pytest.mark.parametrize(
    "cv", [KFold(4), TimeSeriesSplit(3, gap=5), ShuffleSplit(3, test_size=0.3, random_state=0)]
)
def test_the_users_own_splits_give_the_score(numbers, cv):
    X, y = numbers
    selector = SwarmSelector(estimator="linear", cost=2, scale="none", cv=cv).fit(X, y)
    chosen = X[selector.features_]
    pairs = [
        (y[test], Ridge(0.5).fit(chosen.iloc[train], y[train]).predict(chosen.iloc[test]))
        for train, test in cv.split(X)
    ]
    truth, predicted = (np.concatenate(part) for part in zip(*pairs, strict=True))
    assert selector.result_["cv_score"] == pytest.approx(r2_score(truth, predicted))


def test_groups_and_costs_go_by_name_or_position(numbers):
    X, y = numbers
    groups = {"e": 1, 5: 1, "b": np.nan, 2: np.nan}
    selector = SwarmSelector(feature_groups=groups, max_features=3, random_state=0)
    assert selector.fit(X, y).features_ == ["b", "e", "f"]
    selector = SwarmSelector(costs=[1, 2, 1, 1, 9, 1], max_cost=10, random_state=0).fit(X, y)
    assert "e" not in selector.features_
    assert selector.result_["total_cost"] <= 10
    with pytest.raises(ValueError, match="`costs`"):
        SwarmSelector(costs=[1, 2]).fit(X, y)


@every_job
def test_dates_split_by_time(command, iris):
    X, y = (part.sample(frac=1, random_state=0) for part in iris)
    days = pd.Series(pd.date_range("2024-01-01", periods=150))
    fitted = ESTIMATORS[command](validate="nested", random_state=0).fit(X, y, time=days)
    assert fitted.held_out_["rows"] == 100


@each_classifier
def test_probabilities_follow_classes_and_can_be_skipped(command, iris):
    X, y = iris
    y = y.map(dict(zip(y.unique(), ["9", "10", "a"], strict=True)))
    fitted = ESTIMATORS[command](random_state=0).fit(X, y)
    likeliest = fitted.classes_[fitted.predict_proba(X).argmax(axis=1)]
    assert np.mean(likeliest == y) > 0.9
    assert not hasattr(ESTIMATORS[command](calibrate=False).fit(X, y), "predict_proba")
