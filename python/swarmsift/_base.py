"""What the four estimators share: running one of the program's jobs on X and y."""

import json
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, Literal, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import check_consistent_length, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from . import _core, _data
from ._data import Columns, Data
from ._messages import pass_on, plain_errors
from ._options import defaults_of, job_with

_STOPPED_EARLY = "Stopped early by --time-limit: this is the best result so far."


def _unlike(taken: list[str], name: str) -> str:
    """The name of a column beside X must not draw the reader's note on repeated names."""
    return _unlike(taken, name + "_") if name in taken else name


@dataclass(kw_only=True, repr=False, eq=False)
class JobEstimator(BaseEstimator):  # type: ignore[misc]
    """Parameters are the program's options, and None stands for its "auto"."""

    _command: ClassVar[str]

    categorical: Columns | Literal["all"] | None = None
    keep: Columns | None = None
    missing: Sequence[str | float] | None = None
    positive: object = None
    validate: Literal["auto", "nested", "holdout", "none"] | None = None
    outer_folds: int | None = None
    test_fraction: float | None = None
    runs: int = defaults_of("select")["runs"]
    time_limit: float | None = None
    memory: int | str | None = None
    n_jobs: int | None = None
    random_state: int | np.random.RandomState | None = None

    def fit(
        self,
        X: Data,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        time: ArrayLike | None = None,
    ) -> Self:
        """Learns from X and y.

        Rows that agree in `groups` are never on both sides of a split. With `time`, numbers or
        dates, every split trains on earlier rows than it tests.
        """
        self.__dict__.pop("result_", None)
        data = _data.checked(X, self)
        validate_data(self, X, y, skip_check_array=True)
        labels = _data.label_array(y)
        weights = None if sample_weight is None else _data.checked_weights(sample_weight)
        check_consistent_length(data, labels, groups, weights, time)
        task = self._task(labels)
        if task == "classification":
            _data.check_classes(labels)
        given = {"groups": groups, "weights": weights, "time": time}
        beside = {role: _data.column_of(each) for role, each in given.items() if each is not None}
        beside |= self._fold_columns(data, labels, groups)
        with plain_errors(), ExitStack() as cleanup:
            training = self._read(data, labels, getattr(y, "name", None), beside, task)
            notes = pass_on(training.notes)
            names = training.names
            classes = (labels if weights is None else labels[weights > 0])[training.class_rows]
            job = self._job(classes, cleanup)
            self._name_columns(
                job, dict(zip(beside, names[self.n_features_in_ + 1 :], strict=True))
            )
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
        self._adopt(result, outcome, classes)
        self.result_: dict[str, Any] = result
        return self

    def _task(self, labels: NDArray[Any]) -> str:
        return "classification"

    def _fold_columns(
        self, X: Data, labels: NDArray[Any], groups: ArrayLike | None
    ) -> dict[str, NDArray[Any]]:
        """The user's own splits: one column "fold", or several that start with "split"."""
        return {}

    def _name_columns(self, job: _core.Job, names: dict[str, str]) -> None:
        for role, option in {"groups": "--group", "fold": "--fold-column"}.items():
            if role in names:
                job.set(option, names[role])
        if splits := [name for role, name in names.items() if role.startswith("split")]:
            job.set_items("--splits", splits)

    def _constrain(self, job: _core.Job, names: list[str]) -> None:
        """Sets the options that name features. `names` are the table's, for each column of X."""

    def _adopt(self, result: dict[str, Any], outcome: _core.Outcome, classes: NDArray[Any]) -> None:
        """Sets the job's own attributes. `classes` are y's values, in the table's order."""
        raise NotImplementedError

    def _parameters(self, classes: NDArray[Any], cleanup: ExitStack) -> dict[str, Any]:
        """Those that the job takes as text. Files that they name last until `cleanup`."""
        return dict(self.get_params(deep=False))

    def _job(self, classes: NDArray[Any], cleanup: ExitStack) -> _core.Job:
        parameters = self._parameters(classes, cleanup)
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
        self,
        X: Data,
        labels: NDArray[Any],
        label_name: object,
        beside: dict[str, NDArray[Any]],
        task: str,
    ) -> _core.Training:
        names = self._input_names()
        width = len(names)
        usual_name = "class" if task == "classification" else "y"
        others = [
            _unlike(names, label_name if isinstance(label_name, str) and label_name else usual_name)
        ]
        roles = {"task": task, "positive": self._positive_text(labels)}
        for role in beside:
            roles[role] = _unlike(names + others, role)
            others.append(roles[role])
        cells = _core.Cells(names + others, len(labels), width)
        _data.put_features(cells, X)
        for position, (role, column) in enumerate([(task, labels), *beside.items()], start=width):
            if role in ("regression", "weights", "time") and column.dtype.kind in "biuf":
                cells.set_numbers([position], column[:, np.newaxis])
            else:
                _data.put_array(cells, position, column)

        keep = _data.positions_of(self.keep, names, "keep")
        if not hasattr(self, "feature_names_in_"):
            # A bare matrix holds nothing but features, whatever its columns look like.
            keep = list(range(width))
        missing = _data.marks_in(self.missing)
        if isinstance(self.categorical, str) and self.categorical == "all":
            return cells.read(None, keep, missing, roles)
        categorical = _data.positions_of(self.categorical, names, "categorical")
        return cells.read(categorical + _data.category_positions(X), keep, missing, roles)

    def _positive_text(self, labels: NDArray[Any]) -> str:
        if self.positive is None:
            return ""
        found = labels[labels == self.positive][:1].tolist() or [self.positive]
        return str(int(found[0]) if isinstance(found[0], float) else found[0])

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
