"""The estimators behave as scikit-learn's own do."""

import pickle
import warnings

import numpy as np
import pytest
import sklearn
from conftest import ESTIMATORS, each_classifier, every_job, read
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from swarmsift import ReductSelector, RuleClassifier, SwarmSelector, _core
from swarmsift._options import defaults_of


@every_job
def test_passes_check_estimator(command):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        results = estimator_checks.check_estimator(ESTIMATORS[command]())
    unpassed = {result["check_name"] for result in results if result["status"] != "passed"}
    assert unpassed <= {"check_array_api_input"}, "the one that needs SCIPY_ARRAY_API"


@every_job
@pytest.mark.filterwarnings("ignore")
def test_passes_the_checks_of_names_and_output(command):
    estimator = ESTIMATORS[command](random_state=0)
    checks = ["check_dataframe_column_names_consistency"]
    if hasattr(estimator, "transform"):
        checks += [
            "check_get_feature_names_out_error",
            "check_transformer_get_feature_names_out",
            "check_transformer_get_feature_names_out_pandas",
            "check_set_output_transform",
            "check_set_output_transform_pandas",
            "check_global_output_transform_pandas",
        ]
    for check in checks:
        getattr(estimator_checks, check)(command, estimator)


@every_job
def test_parameters_are_the_programs_options_with_its_defaults(command):
    of_the_table = {"categorical", "keep", "missing", "positive", "task"}
    of_files_and_clusters = {"checkpoint", "trace", "schedule", "reissue"}
    unset_here = {"validate", "outer_folds", "include", "exclude", "cv"}
    unset_here |= {"feature_groups", "costs", "estimator_command"}
    defaults = defaults_of(command)
    parameters = ESTIMATORS[command]().get_params()
    assert parameters.keys() - of_the_table == defaults.keys() - of_files_and_clusters - {"groups"}
    for name in parameters.keys() - of_the_table:
        assert parameters[name] == (None if name in unset_here else defaults[name]), name


def test_a_grid_search_over_a_pipeline_keeps_names_and_categories(mixed_csv):
    X, y = read(mixed_csv)
    pipeline = make_pipeline(
        SwarmSelector(evaluations=100, random_state=0), RuleClassifier(random_state=0)
    ).set_output(transform="pandas")
    search = GridSearchCV(pipeline, {"swarmselector__max_features": [1, 3]}, cv=3).fit(X, y)
    assert search.best_params_ == {"swarmselector__max_features": 3}
    assert search.best_score_ > 0.8
    assert any("colour = blue" in text for text in search.best_estimator_[-1].rule_texts_)


def test_groups_are_routed_to_fit(iris):
    X, y = iris
    groups = np.arange(len(y)) % 6
    with sklearn.config_context(enable_metadata_routing=True):
        rules = RuleClassifier(outer_folds=10, random_state=0).set_fit_request(groups=True)
        fits = cross_validate(
            rules, X, y, cv=GroupKFold(2), params={"groups": groups}, return_estimator=True
        )
    assert [len(fit.result_["runs"]) for fit in fits["estimator"]] == [3, 3]


def test_any_random_state_gives_a_seed_that_repeats_the_fit(iris):
    def fit(state):
        return RuleClassifier(random_state=state).fit(*iris)

    assert fit(np.int64(5)).seed_ == 5
    assert fit(np.random.RandomState(1)).seed_ == fit(np.random.RandomState(1)).seed_
    drawn = fit(None)
    assert drawn.seed_ != fit(None).seed_
    assert fit(drawn.seed_).rules_ == drawn.rules_


@each_classifier
def test_a_pickle_holds_the_versioned_model(command, mixed_csv):
    X, y = read(mixed_csv)
    model = ESTIMATORS[command](random_state=0).fit(X, y)
    stored = pickle.dumps(model)
    np.testing.assert_array_equal(pickle.loads(stored).predict(X), model.predict(X))
    with pytest.raises(_core.InputError, match="version"):
        pickle.loads(stored.replace(b'"format_version":1', b'"format_version":9'))


def test_there_is_an_estimate_only_if_it_is_asked_for(iris):
    plain = ReductSelector(random_state=0).fit(*iris)
    assert plain.held_out_ is None
    assert plain.report_.startswith("There is no held-out estimate")
    judged = clone(plain).set_params(test_fraction=0.2).fit(*iris)
    assert (judged.held_out_["method"], judged.held_out_["rows"]) == ("holdout", 30)
    assert judged.features_ == plain.features_
