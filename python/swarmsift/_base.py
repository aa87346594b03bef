"""What the four estimators share: running one of the program's jobs on X and y."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, Literal, Self, TypeAlias

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _core, _data
from ._data import Columns, Data
from ._messages import pass_on, plain_errors
from ._options import defaults_of, job_with

Metric: TypeAlias = Literal["auto", "accuracy", "balanced-accuracy", "macro-f1", "mcc"] | None

_STOPPED_EARLY = "Stopped early by --time-limit: this is the best result so far."


def _unlike(taken: list[str], name: str) -> str:
    """The name of y or of the groups must not draw the reader's note on repeated names."""
    return _unlike(taken, name + "_") if name in taken else name


@dataclass(kw_only=True, repr=False, eq=False)
class JobEstimator(BaseEstimator):  # type: ignore[misc]
    """Parameters are the program's options, and None stands for its "auto"."""

    _command: ClassVar[str]

    categorical: Columns | Literal["all"] | None = None
    keep: Columns | None = None
    missing: Sequence[str | float] | None = None
    validate: Literal["auto", "nested", "holdout", "none"] | None = None
    outer_folds: int | None = None
    test_fraction: float | None = None
    runs: int = defaults_of("select")["runs"]
    time_limit: float | None = None
    memory: int | str | None = None
    n_jobs: int | None = None
    random_state: int | np.random.RandomState | None = None

    def fit(self, X: Data, y: ArrayLike, groups: ArrayLike | None = None) -> Self:
        """Learns from X and y. Rows that agree in `groups` are never on both sides of a split."""
        self.__dict__.pop("result_", None)
        data = _data.checked(X, self)
        validate_data(self, X, y, skip_check_array=True)
        labels = _data.checked_labels(y)
        check_consistent_length(data, labels, groups)
        with plain_errors():
            job = self._job()
            training = self._read(data, labels, getattr(y, "name", None), groups)
            notes = pass_on(training.notes)
            names = training.names
            if groups is not None:
                job.set("--group", names[-1])
            self._constrain(job, names)
            outcome = job.run(training, threading.current_thread() is threading.main_thread())
        result = json.loads(outcome.result)
        notes += pass_on(outcome.notes + [_STOPPED_EARLY] * result["stopped_early"])
        result["notes"] = notes

        position_of = {name: position for position, name in enumerate(names)}
        self._positions: list[int] = sorted(position_of[name] for name in result["features"])
        self._table_names = [names[position] for position in self._positions]
        pairs = zip(names, self._input_names(), strict=False)
        self._renamed = {name: given for name, given in pairs if name != given}
        self.features_ = self._as_given(self._table_names)
        self.held_out_: dict[str, Any] | None = result["held_out"]
        self.seed_: int = result["seed"]
        self.notes_ = notes
        self.report_ = outcome.report
        self._adopt(result, outcome, labels[training.class_rows])
        self.result_: dict[str, Any] = result
        return self

    def _constrain(self, job: _core.Job, names: list[str]) -> None:
        """Sets the options that name features. `names` are the table's, for each column of X."""

    def _adopt(self, result: dict[str, Any], outcome: _core.Outcome, classes: NDArray[Any]) -> None:
        """Sets the job's own attributes. `classes` are y's values, in the table's order."""
        raise NotImplementedError

    def _job(self) -> _core.Job:
        parameters = self.get_params() | {"include": None, "exclude": None}
        if not isinstance(self.random_state, Integral):
            parameters["random_state"] = check_random_state(self.random_state).randint(2**31)
        parameters["n_jobs"] = effective_n_jobs(self.n_jobs)
        if self.validate is None and self.outer_folds is None and self.test_fraction is None:
            parameters["validate"] = "none"
        return job_with(self._command, parameters)

    def _input_names(self) -> list[str]:
        if hasattr(self, "feature_names_in_"):
            return list(self.feature_names_in_)
        return [f"x{position}" for position in range(self.n_features_in_)]

    def _as_given(self, names: list[str]) -> list[str]:
        """X's own names for columns of the table, whose names the reader has tidied."""
        return [self._renamed.get(name, name) for name in names]

    def _read(
        self, X: Data, labels: NDArray[Any], label_name: object, groups: ArrayLike | None
    ) -> _core.Training:
        names = self._input_names()
        width = len(names)
        others = [
            _unlike(names, label_name if isinstance(label_name, str) and label_name else "class")
        ]
        if groups is not None:
            others.append(_unlike(names + others, "groups"))
        cells = _core.Cells(names + others, len(labels), width)
        _data.put_features(cells, X)
        _data.put_array(cells, width, labels)
        if groups is not None:
            column = column_or_1d(np.asarray(groups))
            is_dates = column.dtype.kind == "M"
            _data.put_array(cells, width + 1, column.astype(str) if is_dates else column)

        keep = _data.positions_of(self.keep, names, "keep")
        if not hasattr(self, "feature_names_in_"):
            # A bare matrix holds nothing but features, whatever its columns look like.
            keep = list(range(width))
        missing = _data.marks_in(self.missing)
        if isinstance(self.categorical, str) and self.categorical == "all":
            return cells.read(None, keep, missing)
        categorical = _data.positions_of(self.categorical, names, "categorical")
        return cells.read(categorical + _data.category_positions(X), keep, missing)

    def _used_columns(self, X: Data) -> Data:
        """The columns of new rows that the result names."""
        check_is_fitted(self)
        data = _data.checked(X, self)
        validate_data(self, X, reset=False, skip_check_array=True)
        return _data.take_columns(data, self._positions)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "result_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        return tags
