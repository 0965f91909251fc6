"""Turn what a caller passes into clean float64 arrays, or say in plain words what is wrong."""

import math
import reprlib
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import KINDS, PENALTIES, Array, Kind, Penalty
from labutils.validation.labels import Labelled, Labels, require_aligned


def as_floats(value: ArrayLike, name: str) -> Array:
    """Any shape of real numbers, as float64 so that integers cannot overflow."""
    if type(value) is np.ndarray and value.dtype == np.float64:
        return value
    if isinstance(value, np.ma.MaskedArray):
        value = np.where(value.mask, np.nan, value.data)
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Give every row the same length.") from None
    if array.dtype.kind not in "biuf":
        for position, item in np.ndenumerate(array):
            if type(item).__name__ == "NAType":  # pandas' own mark for a missing value
                raise ValueError(f"{_entry(name, position)} is a missing value. Remove or replace it.")
            if array.dtype.kind != "O" or isinstance(item, str) or not hasattr(item, "__float__"):
                shown = reprlib.repr(str(item) if isinstance(item, str) else item)
                raise TypeError(f"{name} must hold real numbers only, but it holds {shown}.")
    return array.astype(np.float64, copy=False)


def _entry(name: str, position: tuple[int, ...]) -> str:
    return f"{name}[{', '.join(map(str, position))}]" if position else name


def require_finite(array: Array, name: str) -> Array:
    # min and max pass NaN on, and unlike isfinite they need no array of flags as large as the data.
    if array.size and not (math.isfinite(array.min()) and math.isfinite(array.max())):
        position = tuple(np.argwhere(~np.isfinite(array))[0])
        what = "NaN (a missing value)" if np.isnan(array[position]) else "infinite"
        raise ValueError(
            f"{_entry(name, position)} is {what}, but only finite numbers will do. Remove or replace it."
        )
    return array


def as_matrix(X: ArrayLike, name: str = "X") -> Array:
    """Shape (m, n) with m ≥ 1. The values are not checked: see `require_finite`."""
    matrix = as_floats(X, name)
    if matrix.ndim != 2:
        hint = f" For a single feature, use np.reshape({name}, (-1, 1))." if matrix.ndim == 1 else ""
        raise ValueError(
            f"{name} has shape {matrix.shape}, but it needs shape (m, n): "
            f"one row per example and one column per feature.{hint}"
        )
    if len(matrix) == 0:
        raise ValueError(f"{name} has no rows, but at least one example is needed.")
    return matrix


def as_inputs(x: ArrayLike, name: str = "x") -> Array:
    """Finite raw inputs of shape (m,) or (m, n), as (m, n)."""
    inputs = require_finite(as_floats(x, name), name)
    return as_matrix(inputs.reshape(-1, 1) if inputs.ndim < 2 else inputs, name)


def as_vector(value: ArrayLike, name: str, length: int, one_per: str) -> Array:
    """Shape (length,). A column is flattened, because it would broadcast against a flat array."""
    vector = as_floats(value, name)
    if vector.shape == (length,):
        return vector
    if vector.shape == (length, 1) or (vector.ndim == 0 and length == 1):
        return vector.reshape(length)
    raise ValueError(f"{name} has shape {vector.shape}, but it needs shape ({length},): one per {one_per}.")


def as_targets(y: ArrayLike, rows: int, kind: Kind = "regression") -> Array:
    """One finite target per row, between 0 and 1 for classification."""
    targets = as_vector(y, "y", rows, "example (row of X)")
    if isinstance(y, Labelled) and np.isnan(targets).any():
        raise ValueError(
            f"The table gives no y for {np.isnan(targets).sum():,} of these {rows:,} rows, so they can only "
            "be predicted. For the others, use data.take(np.isfinite(data.y))."
        )
    if kind == "regression":
        return require_finite(targets, "y")
    if not (targets.min() >= 0 and targets.max() <= 1):
        require_finite(targets, "y")
        row = np.argmax((targets < 0) | (targets > 1))
        raise ValueError(
            f"y[{row}] is {targets[row]:g}, but labels must lie between 0 and 1. "
            "Code one class as 0 and the other as 1."
        )
    return targets


def as_table(X: ArrayLike, y: ArrayLike, kind: Kind, **per_column: object) -> tuple[Array, Array, Labels]:
    """X as a matrix whose values are not yet checked, a target for each row, and their labels."""
    require_aligned(X, y, **per_column)
    matrix = as_matrix(X)
    return matrix, as_targets(y, len(matrix), kind), Labels.of(X, y)


def as_examples(x: ArrayLike, y: ArrayLike, kind: str | None, name: str = "x") -> tuple[Array, Array, Kind]:
    """Finite inputs of shape (m, n), a target for each row, and the kind that is given or else inferred."""
    require_aligned(x, y)
    inputs = as_inputs(x, name)
    known = infer_kind(as_targets(y, len(inputs))) if kind is None else as_kind(kind)
    return inputs, as_targets(y, len(inputs), known), known


def infer_kind(y: Array) -> Kind:
    """Classification if y holds only 0 and 1. Infer it from all the rows, and pass it on to any part."""
    return "classification" if np.all((y == 0) | (y == 1)) else "regression"


def require_both_classes(y: Array) -> None:
    if y.sum() in (0, len(y)):
        raise ValueError(
            f"Every label in y is {y[0]:g}, so there is only one class. "
            "A classifier needs examples of both class 0 and class 1. If y is a quantity, fit a regression."
        )


def as_number(value: Any, name: str, least: float = -math.inf) -> float:
    if not isinstance(value, float | int | Real):
        array = as_floats(value, name)
        if array.size != 1:
            raise ValueError(f"{name} must be a single number, but it has shape {array.shape}.")
        value = array.item()
    if not math.isfinite(value):
        raise ValueError(f"{name} is {value}, but it must be a finite number.")
    if value < least:
        limit = "cannot be negative" if least == 0 else f"must be at least {least:g}"
        raise ValueError(f"{name} is {float(value):g}, but it {limit}.")
    return float(value)


def as_count(value: Any, name: str, least: int = 0, most: float = math.inf) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float | np.floating) and value.is_integer())
    if not whole or isinstance(value, bool):
        error = ValueError if isinstance(value, float | np.floating) else TypeError
        raise error(f"{name} is {reprlib.repr(value)}, but it must be a whole number.")
    if not least <= int(value) <= most:
        allowed = f"at least {least}" if most == math.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} is {int(value):,}, but it must be {allowed}.")
    return int(value)


def as_lambda(lambda_: ArrayLike, weights: int) -> float | Array:
    """One λ for all weights, or one for each."""
    if isinstance(lambda_, float | int) or as_floats(lambda_, "lambda_").ndim == 0:
        return as_number(lambda_, "lambda_", least=0)
    lambdas = require_finite(as_vector(lambda_, "lambda_", weights, "weight (or a single number)"), "lambda_")
    as_number(lambdas.min(initial=0), "The smallest lambda_", least=0)
    return lambdas


def as_kind(kind: str) -> Kind:
    for known in KINDS:
        if kind == known:
            return known
    raise ValueError(f'kind is {kind!r}, but it must be "regression" or "classification".')


def as_penalty(penalty: str) -> Penalty:
    for known in PENALTIES:
        if penalty == known:
            return known
    raise ValueError(f'penalty is {penalty!r}, but it must be "l2" (ridge) or "l1" (the lasso).')


def random_generator(seed: int, *stream: int) -> np.random.Generator:
    """A generator for this seed. Different `stream` numbers give independent draws."""
    seed = as_count(seed, "seed")
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=stream))


def as_list(values: float | Iterable[float], name: str) -> list[float]:
    listed = list(values) if isinstance(values, Iterable) else [values]
    if not listed:
        raise ValueError(f"{name} is empty, but at least one value is needed.")
    return listed


def as_degrees(degrees: int | Iterable[int]) -> list[int]:
    return [as_count(degree, "A degree") for degree in as_list(degrees, "degrees")]


def as_lambdas(lambdas: float | Iterable[float]) -> Array:
    return np.array([as_number(lambda_, "A lambda", least=0) for lambda_ in as_list(lambdas, "lambdas")])
