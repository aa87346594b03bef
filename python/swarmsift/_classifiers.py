"""`swarmsift rules` and `swarmsift fuzzy` as classifiers."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from . import _core, _data
from ._base import JobEstimator
from ._data import Data
from ._messages import pass_on, plain_errors
from ._options import defaults_of

_RULES = defaults_of("rules")
_FUZZY = defaults_of("fuzzy")


def _has_probabilities(classifier: "_Classifier") -> bool:
    if classifier.__sklearn_is_fitted__():
        return classifier._is_calibrated
    return classifier.calibrate


@dataclass(kw_only=True, repr=False, eq=False)
class _Classifier(ClassifierMixin, JobEstimator):  # type: ignore[misc]
    calibrate: bool = _RULES["calibrate"]

    _is_calibrated = False

    def predict(self, X: Data) -> NDArray[Any]:
        """The class of each row, in the type that y had."""
        positions: NDArray[np.uint32] = self._decide(X, _core.Model.predict)
        return self._table_classes[positions]

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Data) -> NDArray[np.float64]:
        """For each row and each of `classes_`, a probability that is calibrated on unseen rows."""
        shares = self._decide(X, _core.Model.probabilities).reshape(-1, len(self.classes_))
        return shares[:, np.argsort(self._table_classes)]

    def apply(self, X: Data) -> NDArray[np.intp]:
        """For each row, the position in `rules_` of the rule that decides it."""
        return self._decide(X, _core.Model.explain).astype(np.intp)

    def save_model(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file that `swarmsift predict` applies."""
        check_is_fitted(self)
        try:
            self._model.save(os.fsencode(path))
        except (_core.InputError, RuntimeError) as error:
            raise OSError(str(error)) from None

    def _decide(
        self,
        X: Data,
        decide: Callable[[_core.Model, _core.Cells], tuple[NDArray[Any], list[str]]],
    ) -> NDArray[Any]:
        used = self._used_columns(X)
        with plain_errors():
            cells = _core.Cells(self._table_names, len(used), None)
            _data.put_features(cells, used)
            answers, notes = decide(self._model, cells)
        pass_on(notes)
        return answers

    def _adopt(self, result: dict[str, Any], outcome: _core.Outcome, classes: NDArray[Any]) -> None:
        self._model = outcome.model
        self._is_calibrated = outcome.has_probabilities
        self._table_classes = classes
        self.classes_ = np.sort(classes)
        self.rules_: list[dict[str, Any]] = [*result["rules"], result["default"]]
        self.rule_texts_: list[str] = [rule["text"] for rule in self.rules_]


@dataclass(kw_only=True, repr=False, eq=False)
class RuleClassifier(_Classifier):
    """A short list of interval rules, as `swarmsift rules` learns it. The first that holds decides.

    The parameters are that command's options: `swarmsift rules --help` explains each.

    Attributes
    ----------
    classes_ : the values of y, sorted.
    rule_texts_ : each rule in words, and then the default.
    rules_ : the same as data: `conditions`, `class`, and `rows` and `precision` in training.
    features_ : the names of the columns that the rules use.
    held_out_ : the estimate for new rows, with `score` and `interval`, if `validate` asks for it.
    report_, result_, notes_, seed_ : the program's text, JSON result and notes, and the seed used.
    """

    _command = "rules"

    algorithm: Literal["qpso", "pso", "seoa", "cqpso", "greedy"] = _RULES["algorithm"]
    plain: bool = _RULES["plain"]
    max_rules: int | None = _RULES["max_rules"]
    max_conditions: int | None = _RULES["max_conditions"]
    penalty: float | None = _RULES["penalty"]
    particles: int | None = _RULES["particles"]
    evaluations: int | None = _RULES["evaluations"]
    metric: str | None = _RULES["metric"]


@dataclass(kw_only=True, repr=False, eq=False)
class FuzzyClassifier(_Classifier):
    """A few fuzzy rules with named terms, as `swarmsift fuzzy` learns them. The strongest decides.

    The parameters are that command's options: `swarmsift fuzzy --help` explains each.

    Attributes
    ----------
    classes_ : the values of y, sorted.
    rule_texts_ : each rule in words, and then the default.
    rules_ : the same as data: `conditions`, `class`, `certainty`, and `rows` and `precision` in
        training.
    partitions_ : each numeric feature's terms, as trapezoids of four points.
    features_ : the names of the columns that the rules use.
    held_out_ : the estimate for new rows, with `score` and `interval`, if `validate` asks for it.
    report_, result_, notes_, seed_ : the program's text, JSON result and notes, and the seed used.
    """

    _command = "fuzzy"

    algorithm: Literal["qipso", "qea", "ga", "bpso", "ap-pso-plain"] = _FUZZY["algorithm"]
    plain: bool = _FUZZY["plain"]
    max_rules: int | None = _FUZZY["max_rules"]
    max_conditions: int | None = _FUZZY["max_conditions"]
    max_terms: int | None = _FUZZY["max_terms"]
    particles: int | None = _FUZZY["particles"]
    evaluations: int | None = _FUZZY["evaluations"]
    overlap: float | None = _FUZZY["overlap"]
    feature_weight: float = _FUZZY["feature_weight"]
    rule_weight: float = _FUZZY["rule_weight"]
    metric: str | None = _FUZZY["metric"]

    def _adopt(self, result: dict[str, Any], outcome: _core.Outcome, classes: NDArray[Any]) -> None:
        super()._adopt(result, outcome, classes)
        self.partitions_: list[dict[str, Any]] = result["partitions"]
