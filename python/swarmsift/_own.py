"""The user's own estimator and splits, in the forms that the program takes."""

import pickle
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.model_selection import check_cv

from . import _core


@contextmanager
def command_for(estimator: object, classes: NDArray[Any]) -> Iterator[str]:
    """A command that fits copies of the estimator. Processes, unlike threads, share no GIL."""
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise ValueError(
            f"`estimator` must be svm, linear, knn or have fit and predict, but is {estimator!r}."
        )
    script = Path(__file__).with_name("estimator_command.py")
    with tempfile.NamedTemporaryFile(suffix=".pickle") as file:
        pickle.dump(sys.path, file)
        cloudpickle.dump((clone(estimator, safe=False), classes), file)
        file.flush()
        try:
            yield shlex.join([sys.executable, str(script), "--pickle", file.name])
        except _core.InputError as error:
            _, has_failed, said = str(error).partition(" It said: ")
            if not has_failed:
                raise
            raise ValueError(f"`estimator` failed: {said}") from None


def split_columns(cv: Any, X: Any, y: NDArray[Any], groups: object) -> dict[str, NDArray[Any]]:
    """One column of folds if each trains on all the others, since such folds can share work."""
    columns = []
    for train, test in check_cv(cv).split(X, y, groups):
        column = np.full(len(y), "neither")
        column[test] = "test"
        if np.any(column[train] == "test"):
            raise ValueError("`cv` trains on rows that it tests. Keep them apart.")
        column[train] = "train"
        columns.append(column)
    if not columns:
        raise ValueError("`cv` gave no splits. A generator can be used only once.")
    roles = np.array(columns)
    if np.all(roles != "neither") and np.all(np.sum(roles == "test", axis=0) == 1):
        return {"fold": np.argmax(roles == "test", axis=0)}
    return {f"split {number}": column for number, column in enumerate(columns, start=1)}
