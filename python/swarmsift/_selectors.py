"""`swarmsift select` and `swarmsift reduce` as transformers."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import is_classifier, is_regressor
from sklearn.feature_selection import SelectorMixin
from sklearn.utils._set_output import _get_output_config
from sklearn.utils.validation import check_is_fitted

from . import _core, _data
from ._base import JobEstimator
from ._data import Columns, Data
from ._messages import pass_on
from ._options import defaults_of
from ._own import command_for, split_columns

_SELECT = defaults_of("select")
_REDUCE = defaults_of("reduce")


@dataclass(kw_only=True, repr=False, eq=False)
class _Selector(SelectorMixin, JobEstimator):  # type: ignore[misc]
    metric: str | None = _SELECT["metric"]
    folds: int = _SELECT["folds"]
    cv: Any = None
    scale: Literal["auto", "minmax", "standard", "none"] | None = _SELECT["scale"]
    kernel: Literal["rbf", "linear"] = _SELECT["kernel"]
    gamma: float | None = _SELECT["gamma"]
    engine: Literal["fast", "libsvm"] = _SELECT["engine"]
    search_rows: int | Literal["all"] | None = _SELECT["search_rows"]
    svm_rows: int | Literal["all"] = _SELECT["svm_rows"]

    def transform(self, X: Data) -> Data:
        """The chosen columns. If `set_output` names X's own package, they keep their dtypes."""
        chosen = self._used_columns(X)
        library = _data.library_of(chosen)
        if library and _get_output_config("transform", self)["dense"] != library:
            return _data.as_array(chosen)
        return copy.deepcopy(chosen) if chosen is X else chosen

    def _fold_columns(
        self, X: Data, labels: NDArray[Any], groups: ArrayLike | None
    ) -> dict[str, NDArray[Any]]:
        if self.cv is None or isinstance(self.cv, Integral):
            return {}
        return split_columns(self.cv, X, labels, groups)

    def _parameters(self, classes: NDArray[Any], cleanup: ExitStack) -> dict[str, Any]:
        folds = self.cv if isinstance(self.cv, Integral) else self.folds
        return super()._parameters(classes, cleanup) | {"cv": None, "folds": folds}

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        mask = np.zeros(self.n_features_in_, dtype=bool)
        mask[self._positions] = True
        return mask

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


@dataclass(kw_only=True, repr=False, eq=False)
class SwarmSelector(_Selector):
    """Chooses the features that matter to an estimator, as `swarmsift select` does.

    The parameters are that command's options: `swarmsift select --help` explains each.
    `n_features_to_select` is its `--size`. These four take Python's own objects:

    estimator : "svm", "linear", "knn", or any scikit-learn classifier or regressor. Each of the
        `n_jobs` workers fits copies of it in a process of its own.
    cv : a number of folds, a splitter, or a list of (train, test) positions.
    feature_groups, costs : a value for each column, or a dict by a column's name or position.

    Attributes
    ----------
    features_ : the names of the chosen columns.
    ranking_ : for each column, 1 if it is chosen, then 2 for the next best, and so on.
    front_ : a good subset for each size, as `features`, `cv_score` and `held_out_score`. The search
        saw the rows behind `cv_score`, so it is too good for new rows.
    held_out_ : the estimate for new rows, with `score` and `interval`, if `validate` asks for it.
    report_, result_, notes_, seed_ : the program's text, JSON result and notes, and the seed used.
    """

    _command = "select"

    algorithm: str = _SELECT["algorithm"]
    task: Literal["classification", "regression"] | None = None
    estimator: Any = _SELECT["estimator"]
    neighbours: int | None = _SELECT["neighbours"]
    estimator_command: str | None = None
    n_features_to_select: int | None = None
    feature_groups: Mapping[Any, object] | Sequence[object] | None = None
    costs: Mapping[Any, float] | Sequence[float] | None = None
    max_cost: float | None = _SELECT["max_cost"]
    cost: float | None = _SELECT["cost"]
    max_features: int | None = _SELECT["max_features"]
    include: Columns | None = None
    exclude: Columns | None = None
    particles: int | None = _SELECT["particles"]
    evaluations: int | None = _SELECT["evaluations"]
    epsilon: float | None = _SELECT["epsilon"]
    early_stop: bool = _SELECT["early_stop"]
    tune: bool = _SELECT["tune"]
    first_inertia: float = _SELECT["first_inertia"]
    last_inertia: float = _SELECT["last_inertia"]
    c1: float = _SELECT["c1"]
    c2: float = _SELECT["c2"]
    max_velocity: float = _SELECT["max_velocity"]

    def _task(self, labels: NDArray[Any]) -> str:
        if self.task not in (None, "auto", "classification", "regression"):
            raise ValueError(f"`task` must be classification or regression, not {self.task!r}.")
        if self.task in ("classification", "regression"):
            return str(self.task)
        is_own = hasattr(self.estimator, "__sklearn_tags__")
        if is_own and is_classifier(self.estimator):
            return "classification"
        if (is_own and is_regressor(self.estimator)) or _data.is_quantity(labels):
            return "regression"
        return "classification"

    def _parameters(self, classes: NDArray[Any], cleanup: ExitStack) -> dict[str, Any]:
        parameters = super()._parameters(classes, cleanup)
        parameters |= dict.fromkeys(("include", "exclude", "feature_groups", "costs"))
        if self.estimator is not None and not isinstance(self.estimator, str):
            if self.estimator_command:
                raise ValueError("Give `estimator` or `estimator_command`, not both.")
            command = cleanup.enter_context(command_for(self.estimator, classes))
            parameters |= {"estimator": None, "estimator_command": command}
        return parameters

    def _constrain(self, job: _core.Job, names: list[str]) -> None:
        given = self._input_names()
        for option in ("include", "exclude"):
            positions = _data.positions_of(getattr(self, option), given, option)
            job.set_items(f"--{option}", [names[position] for position in positions])
        for parameter in ("feature_groups", "costs"):
            items = []
            for position, value in _data.by_position(getattr(self, parameter), given, parameter):
                items += [names[position], str(value)]
            job.set_items("--" + parameter.replace("_", "-"), items)

    def _adopt(self, result: dict[str, Any], outcome: _core.Outcome, classes: NDArray[Any]) -> None:
        self.front_: list[dict[str, Any]] = [
            subset | {"features": self._as_given(subset["features"])} for subset in result["front"]
        ]
        others = self._as_given(result["ranking"][len(result["features"]) :])
        ranks = {name: rank for rank, name in enumerate(others, start=2)}
        self.ranking_ = np.array([ranks.get(name, len(ranks) + 2) for name in self._input_names()])
        self.ranking_[self._positions] = 1


@dataclass(kw_only=True, repr=False, eq=False)
class ReductSelector(_Selector):
    """Keeps the fewest columns that tell the classes apart, as `swarmsift reduce` does.

    The parameters are that command's options: `swarmsift reduce --help` explains each. Those of
    the SVM matter only to the held-out estimate.

    Attributes
    ----------
    features_ : the names of the reduct's columns. There are none if `dependency_` is 0.
    core_ : the columns that every reduct holds.
    dependency_ : the share of the training rows whose class the reduct settles.
    proven_minimal_ : whether no smaller reduct exists.
    held_out_ : the estimate for new rows, with `score` and `interval`, if `validate` asks for it.
    report_, result_, notes_, seed_ : the program's text, JSON result and notes, and the seed used.
    """

    _command = "reduce"

    algorithm: Literal["cqpso", "qpso", "pso", "seoa", "greedy"] = _REDUCE["algorithm"]
    cost: float = _REDUCE["cost"]
    particles: int = _REDUCE["particles"]
    evaluations: int | None = _REDUCE["evaluations"]
    plain: bool = _REDUCE["plain"]
    early_stop: bool = _REDUCE["early_stop"]
    proof: bool = _REDUCE["proof"]
    proof_work: int = _REDUCE["proof_work"]
    tune_evaluations: int = _REDUCE["tune_evaluations"]
    svm_rows: int | Literal["all"] = _REDUCE["svm_rows"]

    def _adopt(self, result: dict[str, Any], outcome: _core.Outcome, classes: NDArray[Any]) -> None:
        self.core_ = self._as_given(result["core"])
        self.dependency_: float = result["dependency"]
        self.proven_minimal_: bool = result["proven_minimal"]
        if not result["features"]:
            self.notes_ += pass_on(["The reduct is empty, so no column is kept. See report_."])
        if result["id_like"]:
            self.notes_ += pass_on(["The reduct holds a column that is like an id. See report_."])
