"""For the same seed, the estimators give what the program gives."""

import numpy as np
import pytest
from conftest import ESTIMATORS, each_classifier, every_job, program, read, sample

# What depends on the clock or the workers, and what Python puts in its own words.
UNREPEATABLE = {"seconds", "workers", "reissued", "from_cache", "evaluations", "notes"}


def repeatable(value):
    if isinstance(value, dict):
        return {key: repeatable(item) for key, item in value.items() if key not in UNREPEATABLE}
    return [repeatable(item) for item in value] if isinstance(value, list) else value


def assert_same_result(estimator, expected):
    assert repeatable(estimator.result_) == repeatable(
        {key: expected[key] for key in estimator.result_}
    )
    assert set(estimator.features_) == set(expected["features"]) != set()


@every_job
@pytest.mark.parametrize("name", ["wine", "vote", "zoo"])
def test_samples_give_the_programs_result(command, name):
    estimator = ESTIMATORS[command](random_state=3).fit(*read(sample(name)))
    assert_same_result(estimator, program(command, sample(name), "--seed", 3, "--validate", "none"))


@every_job
@pytest.mark.parametrize(
    "reading",
    [{}, {"dtype_backend": "numpy_nullable"}, {"dtype": str}, {"dtype": {"colour": "category"}}],
    ids=["default", "nullable", "text", "category"],
)
def test_mixed_frames_give_the_programs_result(command, reading, mixed_csv):
    estimator = ESTIMATORS[command](random_state=1, evaluations=60, n_jobs=2)
    expected = program(command, mixed_csv, "--seed", 1, "--evaluations", 60, "--validate", "none")
    assert_same_result(estimator.fit(*read(mixed_csv, **reading)), expected)


@every_job
def test_groups_give_the_programs_estimate(command, mixed_csv):
    X, y = read(mixed_csv)
    estimator = ESTIMATORS[command](random_state=2, evaluations=60, outer_folds=3)
    estimator.fit(X.drop(columns="site"), y, groups=X["site"])
    options = ["--seed", 2, "--evaluations", 60, "--outer-folds", 3, "--group", "site"]
    assert_same_result(estimator, program(command, mixed_csv, *options))
    assert estimator.held_out_["rows"] == len(y)


@pytest.mark.parametrize(
    ("command", "parameters", "options"),
    [
        (
            "select",
            {"algorithm": "bpso", "early_stop": False, "include": ["count"], "exclude": [1]},
            "--algorithm bpso --no-early-stop --include count --exclude colour",
        ),
        ("reduce", {"proof": False, "categorical": "all"}, "--no-proof --categorical all"),
        ("reduce", {"keep": ["id"], "categorical": ["count"]}, "--keep id --categorical count"),
        ("rules", {"plain": True, "metric": "macro-f1"}, "--plain --metric macro-f1"),
        ("fuzzy", {"max_rules": 3, "rule_weight": 0.25}, "--max-rules 3 --rule-weight 0.25"),
    ],
)
def test_parameters_act_as_the_options_do(command, parameters, options, mixed_csv):
    estimator = ESTIMATORS[command](random_state=4, evaluations=300, **parameters)
    words = f"{options} --seed 4 --evaluations 300 --validate none".split()
    assert_same_result(estimator.fit(*read(mixed_csv)), program(command, mixed_csv, *words))


def test_the_answer_is_the_same_without_the_programs_default_estimate():
    selector = ESTIMATORS["select"](random_state=1).fit(*read(sample("wine")))
    assert selector.features_ == program("select", sample("wine"), "--seed", 1)["features"]


@each_classifier
def test_the_program_applies_a_saved_model_as_predict_does(command, mixed_csv, tmp_path):
    X, y = read(mixed_csv)
    known = X["colour"] != "red"
    model = ESTIMATORS[command](random_state=1).fit(X[known], y[known])
    model.save_model(tmp_path / "model.json")
    expected = program("predict", tmp_path / "model.json", mixed_csv, "--explain")
    assert model.predict(X).astype(str).tolist() == expected["predictions"]
    np.testing.assert_array_equal(model.apply(X) + 1, expected["deciding_rules"])
    assert model.rule_texts_ == expected["rules"]
    assert model.score(X, y) == pytest.approx(expected["accuracy"])
    with pytest.raises(OSError, match="cannot write"):
        model.save_model(tmp_path / "absent" / "model.json")
