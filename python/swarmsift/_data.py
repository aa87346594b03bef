"""Hands arrays and data frames to the program's reader, which decides what each column is."""

import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from . import _core

Data: TypeAlias = Any
"""A pandas or polars data frame, or anything that numpy takes as a two-dimensional array."""

Columns: TypeAlias = Sequence[str] | Sequence[int] | NDArray[Any]
"""Names of columns, or their positions from 0."""

_NUMBER_KINDS = "iuf"
_UNSET = ("None", "nan", "<NA>")


def library_of(data: Data) -> str | None:
    """The package that a data frame is from. None for anything else."""
    for name in ("pandas", "polars"):
        library = sys.modules.get(name)
        if library is not None and isinstance(data, library.DataFrame):
            return name
    return None


def checked(data: Data, estimator: object) -> Data:
    """A data frame as it is, and anything else as an array."""
    if library_of(data) and all(data.shape):
        return data
    if isinstance(data, np.ma.MaskedArray):
        data = np.where(np.ma.getmaskarray(data), np.array(None), data.data)
    return check_array(
        data, dtype=None, ensure_all_finite=False, estimator=estimator, input_name="X"
    )


def label_array(y: object) -> NDArray[Any]:
    labels: NDArray[Any] = column_or_1d(np.asarray(y), warn=True)
    # Numbers and booleans are often left as objects by a column that once had missing values.
    if labels.dtype == object and labels.size and not isinstance(labels[0], str):
        typed = np.array(labels.tolist())
        labels = labels if typed.dtype.kind == "U" else typed
    if labels.dtype.kind == "f":
        check_array(labels, ensure_2d=False, input_name="y")
    return labels


def check_classes(labels: NDArray[Any]) -> None:
    if labels.dtype.kind not in "biuOU":
        check_classification_targets(labels)


def is_quantity(labels: NDArray[Any]) -> bool:
    """Fractions always are, as in scikit-learn. Whole numbers go by the program's rule."""
    if labels.dtype.kind not in _NUMBER_KINDS:
        return False
    return bool(np.any(labels % 1)) or _core.is_quantity(labels.astype(float))


def checked_weights(weights: object) -> NDArray[np.float64]:
    checked = check_array(weights, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if checked.ndim != 1:
        raise ValueError("`sample_weight` must have one number for each row.")
    return np.asarray(checked)


def column_of(values: object) -> NDArray[Any]:
    """Dates go by their text, as they would in a file."""
    column: NDArray[Any] = column_or_1d(np.asarray(values))
    if column.dtype == object:
        return np.array(plain(column.tolist()), dtype=object)
    return column.astype(str) if column.dtype.kind == "M" else column


def take_columns(data: Data, positions: Sequence[int]) -> Data:
    if len(positions) == data.shape[1]:
        return data
    return data.iloc[:, positions] if library_of(data) == "pandas" else data[:, positions]


def as_array(frame: Data) -> NDArray[Any]:
    """With NaN for every missing cell, since other estimators do not know pandas' own marks."""
    dtypes = list(frame.dtypes)
    if library_of(frame) == "polars":
        if all(dtype.is_integer() or dtype.is_float() for dtype in dtypes):
            return np.array(frame.to_numpy())
        cells = np.array(frame.rows(), dtype=object)
        cells[np.equal(cells, np.array(None))] = np.nan
        return cells
    if not all(dtype.kind in _NUMBER_KINDS for dtype in dtypes):
        return np.asarray(frame.to_numpy(dtype=object, na_value=np.nan))
    if all(isinstance(dtype, np.dtype) for dtype in dtypes):
        return np.array(frame.to_numpy())
    return np.asarray(frame.to_numpy(dtype=np.float64, na_value=np.nan))


def put_array(cells: _core.Cells, position: int, column: NDArray[Any]) -> None:
    if column.dtype.kind == "b":
        return cells.set_values(position, [False, True], column)
    if column.dtype.kind in _NUMBER_KINDS:
        values, codes = np.unique(column, return_inverse=True)
        return cells.set_values(position, values.tolist(), codes)
    if column.dtype.kind not in "OU":
        raise TypeError(f"Cannot learn from {column.dtype}. Convert it to numbers or strings.")
    pandas = sys.modules.get("pandas")
    if pandas is not None and column.dtype == object:
        column = np.where(pandas.isna(column), np.array(None), column)
    return cells.set_values(position, column.tolist(), None)


def plain(values: list[object]) -> list[object]:
    """Intervals, dates and the like go by their text, as they would in a file."""
    return [v if v is None or isinstance(v, int | float) else str(v) for v in values]


def put_pandas(cells: _core.Cells, frame: Data) -> None:
    is_numeric = np.array([dtype.kind in _NUMBER_KINDS for dtype in frame.dtypes], dtype=bool)
    numeric = np.flatnonzero(is_numeric).tolist()
    cells.set_numbers(numeric, take_columns(frame, numeric).to_numpy(float, na_value=np.nan))
    for position in np.flatnonzero(~is_numeric).tolist():
        column = frame.iloc[:, position]
        if column.dtype.kind in "cm":
            raise TypeError(f"Column {column.name!r} holds {column.dtype}. Convert it to numbers.")
        codes, values = column.factorize()
        cells.set_values(position, plain(values.tolist()), codes)


def put_polars(cells: _core.Cells, frame: Data) -> None:
    polars = sys.modules["polars"]
    for position, column in enumerate(frame.iter_columns()):
        if column.dtype.is_numeric():
            cells.set_numbers([position], column.cast(polars.Float64).to_numpy()[:, np.newaxis])
        elif column.dtype == polars.Duration or column.dtype.is_nested():
            raise TypeError(f"Column {column.name!r} holds {column.dtype}. Convert it to numbers.")
        else:
            cells.set_values(position, plain(column.to_list()), None)


def put_features(cells: _core.Cells, data: Data) -> None:
    if library_of(data) == "pandas":
        put_pandas(cells, data)
    elif library_of(data) == "polars":
        put_polars(cells, data)
    elif data.dtype.kind in _NUMBER_KINDS:
        cells.set_numbers(range(data.shape[1]), data)
    else:
        for position in range(data.shape[1]):
            put_array(cells, position, data[:, position])


def category_positions(data: Data) -> list[int]:
    """The columns whose type says that they are categories, even if they hold numbers."""
    name = library_of(data)
    if name is None:
        return []
    library = sys.modules[name]
    types = library.CategoricalDtype if name == "pandas" else (library.Categorical, library.Enum)
    return [position for position, dtype in enumerate(data.dtypes) if isinstance(dtype, types)]


def marks_in(missing: object) -> list[str]:
    if missing is None:
        return []
    if isinstance(missing, str) or not np.iterable(missing):
        raise ValueError(f"`missing` must be a list of texts or numbers, not {missing!r}.")
    return [str(mark) for mark in missing]


def positions_of(columns: Columns | None, names: Sequence[str], parameter: str) -> list[int]:
    if columns is None:
        return []
    if isinstance(columns, str) or not np.iterable(columns):
        raise ValueError(f"`{parameter}` must be a list of columns, not {columns!r}.")
    known: dict[object, int] = {name: position for position, name in enumerate(names)}
    known.update((position, position) for position in range(len(names)))
    for column in columns:
        if isinstance(column, bool | np.bool_) or column not in known:
            raise ValueError(
                f"`{parameter}` names {column!r}, but X has no such column. "
                f"Give a name, or a position from 0 to {len(names) - 1}."
            )
    return [known[column] for column in columns]


def by_position(values: Any, names: Sequence[str], parameter: str) -> list[tuple[int, object]]:
    """The values of a dict or a series by column, or of a list with one for each column."""
    if values is None:
        return []
    if hasattr(values, "keys"):
        values = dict(values)
        pairs = zip(positions_of(list(values), names, parameter), values.values(), strict=True)
    elif np.shape(values) != (len(names),):
        raise ValueError(f"`{parameter}` must be a dict, or have a value for each of X's columns.")
    else:
        pairs = zip(range(len(names)), values, strict=True)
    return [(position, value) for position, value in pairs if str(value) not in _UNSET]
