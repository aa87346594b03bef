"""What X and y may be, and what is said when they are something else."""

import warnings
from datetime import date, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import read
from scipy import sparse
from sklearn.exceptions import NotFittedError

from swarmsift import ReductSelector, RuleClassifier, SwarmSelector, SwarmsiftWarning


def rules(X, y, **parameters):
    return RuleClassifier(random_state=0, **parameters).fit(X, y)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        lambda X: X[::-1].copy()[::-1],
        lambda X: X.astype(np.float32),
        lambda X: X.astype(np.uint8),
        lambda X: X.astype(">f8"),
        lambda X: X.astype(object),
        lambda X: X.astype(str),
        lambda X: X.tolist(),
        lambda X: pd.DataFrame(X).astype("Int32"),
    ],
)
def test_layout_and_dtype_do_not_matter(convert, iris):
    X, y = (iris[0].to_numpy() * 10).round(), iris[1]
    expected = rules(X, y)
    model = rules(convert(X), y)
    assert model.rules_ == expected.rules_
    np.testing.assert_array_equal(model.predict(convert(X)), expected.predict(X))


def test_every_mark_of_a_missing_cell_means_the_same(iris):
    X, y = iris[0].to_numpy(), iris[1]
    gaps = np.zeros(X.shape, dtype=bool)
    gaps[:50, 1] = True
    nan_with_bits = np.array(0x7FF8000000000007).view(float)
    expected = rules(np.where(gaps, np.nan, X)[:, :2], y).rule_texts_
    assert any("x1 is missing" in text for text in expected)
    marked = [np.where(gaps, np.array(mark), X) for mark in (None, pd.NA, nan_with_bits)]
    for table in [*marked, np.ma.array(X, mask=gaps)]:
        assert rules(table[:, :2], y).rule_texts_ == expected


@pytest.mark.parametrize(
    "classes",
    [
        np.array([10, -1, 2], dtype=np.int8),
        np.array([2**60 + 1, 2**60, 5]),
        np.array([3.0, 1.0, 2.0]),
        np.array([True, False, False]),
        np.array(["NA", "10", "9"]),
        np.array(["1.10", "1.1", "?"], dtype=object),
    ],
)
def test_classes_keep_their_type_and_are_sorted(classes, iris):
    y = np.repeat(classes, 50)
    model = rules(iris[0], y)
    np.testing.assert_array_equal(model.classes_, np.unique(y), strict=True)
    assert model.predict(iris[0]).dtype == y.dtype
    assert np.mean(model.predict(iris[0]) == y) > 0.9


def test_categories_are_matched_by_value_not_by_code():
    codes = np.tile([30, 10, 20], 20)
    model = rules(pd.DataFrame({"code": pd.Categorical(codes)}), codes == 20)
    assert model.rules_[0]["conditions"][0]["value"] == "20"
    for column in (pd.Categorical([20, 30], categories=[30, 99, 20]), [20.0, 30.0], ["20", "30"]):
        assert model.predict(pd.DataFrame({"code": column})).tolist() == [True, False]


def test_a_counter_is_a_feature_in_a_matrix_and_left_out_of_a_frame():
    counter = np.arange(40)
    assert rules(counter[:, None], counter > 20).features_ == ["x0"]
    frame = pd.DataFrame({"step": counter})
    with pytest.raises(ValueError, match=r"left out 'step' \(row counter\).*`keep`"):
        rules(frame, counter > 20)
    assert rules(frame, counter > 20, keep=["step"]).features_ == ["step"]


def test_awkward_names_come_back_as_they_were_given(iris):
    X = iris[0].set_axis(["class", "all", " a ", "a"], axis=1)
    selector = SwarmSelector(include=[" a "], exclude=["a"], categorical=["all"], random_state=0)
    selector.fit(X, iris[1])
    assert selector.get_support()[2:].tolist() == [True, False]
    assert selector.features_ == selector.get_feature_names_out().tolist()
    assert rules(X, iris[1]).score(X, iris[1]) > 0.9


def test_the_front_and_the_core_name_columns_as_x_does(iris):
    X = iris[0].rename(columns=lambda name: f"{name} ")
    assert SwarmSelector(random_state=0).fit(X, iris[1]).front_[-1]["features"] == list(X)
    assert ReductSelector(random_state=0).fit(X, iris[1]).core_ == list(X)


def test_columns_named_class_and_groups_draw_no_note(iris):
    X = iris[0].set_axis(["class", "groups", "class_", "d"], axis=1)
    model = RuleClassifier(random_state=0).fit(X, iris[1].to_numpy(), groups=np.arange(len(X)) % 7)
    assert model.notes_ == []


def test_transform_gives_an_array_or_a_frame_with_its_dtypes(mixed_csv):
    X, y = read(mixed_csv, dtype_backend="numpy_nullable", dtype={"colour": "category"})
    selector = ReductSelector(random_state=0).fit(X, y)
    chosen = X[selector.features_]
    array = selector.transform(X)
    np.testing.assert_array_equal(array != array, chosen.isna())
    pd.testing.assert_frame_equal(selector.set_output(transform="pandas").transform(X), chosen)


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda X, y: (sparse.csr_array(X), y), TypeError, "[Ss]parse"),
        (lambda X, y: (X.assign(b=np.inf), y), ValueError, "column 'b' contains infinity"),
        (lambda X, y: (X.assign(b=1j), y), TypeError, "'b' holds complex"),
        (lambda X, y: (X.iloc[:0], y.iloc[:0]), ValueError, "0 sample"),
        (lambda X, y: (X, X.iloc[:, 0]), ValueError, "continuous"),
        (lambda X, y: (X, ["a"] * 150), ValueError, "only one class"),
        (lambda X, y: (X, y.where(y.index != 7)), ValueError, "y is NaN.* in row 7"),
        (lambda X, y: (X, y.where(y.index != 0)), ValueError, "y is NaN.* in row 0"),
        (lambda X, y: (X, y.iloc[1:]), ValueError, "inconsistent numbers of samples"),
        (
            lambda X, y: (X.assign(b=[*np.arange(149) / 7, "x"]), y),
            ValueError,
            "X, row 149, column 'b': 'x' is not a finite number.*`categorical`.$",
        ),
    ],
)
def test_bad_data_is_refused_and_leaves_no_model(spoil, error, message, iris):
    model = rules(*iris)
    with pytest.raises(error, match=message):
        model.fit(*spoil(*iris))
    with pytest.raises(NotFittedError):
        model.predict(iris[0])


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"max_features": 0}, "`max_features` must be a whole number of at least 1, not '0'"),
        ({"algorithm": "--best"}, "`algorithm` must be one of ap-pso, .* not '--best'"),
        ({"random_state": -1}, "`random_state` must be a whole number"),
        ({"tune": "no"}, "`tune` must be True or False"),
        ({"include": ["absent"]}, "`include` names 'absent', but X has no such column"),
        ({"keep": "id"}, "`keep` must be a list of columns"),
    ],
)
def test_bad_parameters_are_named(parameters, message, iris):
    with pytest.raises(ValueError, match=message):
        SwarmSelector(**parameters).fit(*iris)


def test_a_note_warns_once_and_stays_in_notes(iris):
    X = iris[0].assign(leak=iris[1], noise=np.random.default_rng(0).random(150))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert rules(*iris).notes_ == []
        first, second = rules(X, iris[1]), rules(X, iris[1])
    assert [warning.category for warning in caught] == [SwarmsiftWarning]
    assert first.notes_ == second.notes_ == [str(caught[0].message)]
    assert "'leak': alone gives away the label" in first.notes_[0]
    assert "--" not in first.notes_[0]


def test_a_polars_frame_reads_as_a_pandas_frame():
    random = np.random.default_rng(0)
    columns = {
        "seen": [date(2024, 1, 1) + timedelta(days=day) for day in range(60)],
        "colour": [[None, "red", "blue"][i] for i in random.integers(3, size=60)],
        "size": [None, *random.normal(size=59).tolist()],
        "ok": (random.random(60) < 0.5).tolist(),
        "zone": ["1", "2", "3"] * 20,
    }
    y = [colour == "red" or ok for colour, ok in zip(columns["colour"], columns["ok"], strict=True)]
    theirs = pd.DataFrame(columns).astype({"zone": "category"})
    ours = pl.DataFrame(columns).cast({"zone": pl.Categorical})
    expected, model = rules(theirs, y), rules(ours, pl.Series(y))
    assert (model.rules_, model.notes_) == (expected.rules_, expected.notes_)
    np.testing.assert_array_equal(model.predict(ours), y)
    selector = SwarmSelector(random_state=0, evaluations=50).fit(ours, y)
    assert selector.features_ == ["colour", "ok"]
    assert pd.DataFrame(selector.transform(ours)).equals(pd.DataFrame(selector.transform(theirs)))
    assert selector.set_output(transform="polars").transform(ours).equals(ours["colour", "ok"])


def test_declared_categories_stay_apart():
    X = pd.DataFrame({"version": pd.Categorical(["3.1", "3.10", "3.2"] * 20)})
    y = (X["version"] == "3.10").to_numpy()
    np.testing.assert_array_equal(rules(X, y).predict(X), y)


def test_own_marks_of_missing_cells_hold_for_new_rows_too(iris):
    X, y = iris[0].to_numpy()[:, :2].copy(), iris[1]
    X[:50, 1] = np.nan
    marked = np.nan_to_num(X, nan=-999)
    expected, model = rules(X, y), rules(marked, y, missing=[-999, "ND"])
    assert model.rule_texts_ == expected.rule_texts_
    np.testing.assert_array_equal(model.predict(marked), expected.predict(X))
