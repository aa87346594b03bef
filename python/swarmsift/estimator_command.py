"""Any scikit-learn estimator as swarmsift's --estimator-command.

    python3 estimator_command.py sklearn.ensemble.RandomForestClassifier n_estimators=50

It needs only numpy and scikit-learn, so it can be copied and changed.
"""

import ast
import importlib
import json
import os
import pickle
import sys
from contextlib import suppress
from typing import Any

# The workers already fill the cores. Numerical libraries read this as they load.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("LOKY_MAX_CPU_COUNT", "1")

import numpy as np  # noqa: E402
from sklearn.base import clone, is_regressor  # noqa: E402
from sklearn.utils.extmath import softmax  # noqa: E402


def value_of(text: str) -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(text)
    return text


def estimator_from(name: str, *settings: str) -> tuple[Any, Any]:
    """The estimator, and the names that it knows the classes by, if it does."""
    if name == "--pickle":
        with open(settings[0], "rb") as file:
            sys.path[:] = pickle.load(file)
            estimator, names = pickle.load(file)
            return estimator, names
    module, _, kind = name.rpartition(".")
    if not module:
        sys.exit(f"Give {name} with its module, as in sklearn.linear_model.Ridge.")
    pairs = (setting.split("=", 1) for setting in settings)
    return getattr(importlib.import_module(module), kind)(
        **{k: value_of(v) for k, v in pairs}
    ), None


def seeded(estimator: Any) -> Any:
    """A subset must get the same score whichever worker is asked."""
    parameters = estimator.get_params() if hasattr(estimator, "get_params") else {}
    unseeded = [k for k, v in parameters.items() if k.endswith("random_state") and v is None]
    return estimator.set_params(**dict.fromkeys(unseeded, 0)) if unseeded else estimator


def probabilities(model: Any, x: Any, classes: Any) -> Any:
    """For each of the classes, which are sorted."""
    if hasattr(model, "__sklearn_tags__") and is_regressor(model):
        sys.exit(
            "The label holds classes, but the estimator is a regressor. Give --task regression."
        )
    if hasattr(model, "predict_proba"):
        return model.predict_proba(x)
    if not hasattr(model, "decision_function"):
        return 1.0 * (model.predict(x)[:, np.newaxis] == classes)
    scores = model.decision_function(x)
    return softmax(np.column_stack([-scores, scores]) if scores.ndim == 1 else scores)


def answer(estimator: Any, names: Any, request: dict[str, Any]) -> Any:
    x, folds = np.array(request["x"], dtype=float), np.array(request["folds"])
    y = np.array(request["y"], dtype=float)
    said = np.zeros((len(x), max(request["classes"], 1)))
    for fold in np.unique(folds[folds > 0]):
        train, test = folds != fold, folds == fold
        model = clone(estimator, safe=False)
        given = {}
        if "weights" in request:
            step = f"{model.steps[-1][0]}__" if hasattr(model, "steps") else ""
            given[step + "sample_weight"] = np.array(request["weights"], dtype=float)[train]
        if request["classes"] == 0:
            model.fit(x[train], y[train], **given)
            said[test, 0] = np.ravel(model.predict(x[test]))
            continue
        # A fold may lack a class.
        present, labels = np.unique(y[train].astype(int), return_inverse=True)
        if len(present) == 1:
            said[test, present[0]] = 1
            continue
        classes = np.arange(len(present)) if names is None else names[present]
        model.fit(x[train], classes[labels], **given)
        order = np.argsort(classes)
        said[np.ix_(test, present[order])] = probabilities(model, x[test], classes[order])
    return said[folds > 0]


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    # What the estimator prints must not reach the answers.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.tracebacklimit = 0
    estimator, names = estimator_from(*sys.argv[1:])
    estimator = seeded(estimator)
    for line in sys.stdin:
        print(
            *answer(estimator, names, json.loads(line)).ravel().tolist(), file=answers, flush=True
        )


if __name__ == "__main__":
    main()
