"""The program's options as parameters: --max-rules is max_rules, and --no-proof is proof=False."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from . import _core

_RENAMED = {
    "--seed": "random_state",
    "--threads": "n_jobs",
    "--group": "groups",
    "--size": "n_features_to_select",
    "--weights": "sample_weight",
    "--splits": "cv",
    "--fold-column": "cv",
}
_SKLEARN_METRICS = {
    "f1_macro": "macro-f1",
    "matthews_corrcoef": "mcc",
    "roc_auc": "auc",
    "roc_auc_ovr": "auc",
    "neg_log_loss": "log-loss",
    "neg_mean_squared_error": "rmse",
    "neg_root_mean_squared_error": "rmse",
    "neg_mean_absolute_error": "mae",
}
_FLAG_STATES = ("on", "off")


def parameter_for(option: str) -> str:
    return _RENAMED.get(option) or option.removeprefix("--").removeprefix("no-").replace("-", "_")


def _value_of(option: str, text: str) -> object:
    if text in _FLAG_STATES:
        return (text == "on") != option.startswith("--no-")
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return None if text == "auto" else text


def defaults_of(command: str) -> dict[str, Any]:
    """The program's default for each parameter. Its "auto" is None."""
    options = _core.Job(command).options()
    return {parameter_for(option): _value_of(option, text) for option, text in options.items()}


def job_with(command: str, parameters: Mapping[str, object]) -> _core.Job:
    """The job checks each value as the program does. None leaves the program's default."""
    job = _core.Job(command)
    for option, default in job.options().items():
        value = parameters.get(parameter_for(option))
        if value is None:
            continue
        if option == "--metric":
            job.set(option, _SKLEARN_METRICS.get(str(value)) or str(value).replace("_", "-"))
        elif default not in _FLAG_STATES:
            job.set(option, str(value))
        elif not isinstance(value, bool | np.bool_):
            raise ValueError(f"`{parameter_for(option)}` must be True or False, not {value!r}.")
        elif value != _value_of(option, default):
            job.set(option, "on")
    return job
