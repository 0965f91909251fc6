"""Where the widget's training and validation rows come from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from labutils.aliases import KINDS, Kind
from labutils.datasets.bundled import BUNDLED, load_data
from labutils.datasets.dataset import Data, Dataset, as_dataset, require_alike
from labutils.datasets.made_up import (
    BOUNDARIES,
    CURVES,
    DEFAULT_NOISE,
    Source,
    Spacing,
    find_truth,
    make_data,
    make_validation_data,
)
from labutils.selection.splits import shuffled_rows, split
from labutils.validation.inputs import as_count, as_kind, as_number, as_targets

REAL = {name: bundled for name, bundled in BUNDLED.items() if bundled.widget_rows}
OTHER_TABLES = BUNDLED.keys() - REAL.keys()
NAMES: dict[Kind, tuple[str, ...]] = {
    "regression": (*CURVES, *(name for name in REAL if not REAL[name].classes)),
    "classification": (*BOUNDARIES, *(name for name in REAL if REAL[name].classes)),
}
MOST_ROWS = 50_000
VALIDATION_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Sample:
    """A recipe for training and validation rows."""

    source: Source | Dataset
    m: int | None = None
    """The training rows asked for. Real data gives as many of them as it has."""
    noise: float = DEFAULT_NOISE
    seed: int = 0
    spacing: Spacing = "even"
    own_validation: Dataset | None = None

    @property
    def name(self) -> str:
        if isinstance(self.source, str):
            return self.source
        return "your function" if self.made_up else "your data"

    @property
    def rows_name(self) -> tuple[str, Spacing]:
        """With one seed, samples of this name have the same rows, but for their number and their noise."""
        return self.name, self.spacing if self.made_up else "even"

    @property
    def is_own(self) -> bool:
        """Whether any of it is the caller's, and so in no menu."""
        return not isinstance(self.source, str) or self.source in OTHER_TABLES or bool(self.own_validation)

    @property
    def made_up(self) -> bool:
        return self._real is None

    @cached_property
    def _real(self) -> Dataset | None:
        if isinstance(self.source, str) and self.source in BUNDLED:
            return load_data(self.source)
        return self.source if isinstance(self.source, Dataset) else None

    @cached_property
    def _real_parts(self) -> tuple[Dataset, Dataset]:
        assert self._real is not None
        if self.own_validation is None:
            return split(self._real, VALIDATION_SHARE, self.seed)
        return self._real, self.own_validation

    @property
    def most_rows(self) -> int:
        return MOST_ROWS if self.made_up else len(self._real_parts[0].y)

    @cached_property
    def training(self) -> Dataset:
        if not isinstance(self.source, Dataset) and self.made_up:
            return make_data(self.source, self.m, self.noise, self.seed, self.spacing)
        pool, m = self._real_parts[0], self.m or (REAL[self.name].widget_rows if self.name in REAL else None)
        if self.own_validation is None or m is None:
            return pool.take(slice(m))
        return pool.take(shuffled_rows(pool.y, pool.kind, self.seed)[:m])  # `split` has not shuffled them

    @cached_property
    def validation(self) -> Dataset:
        if not isinstance(self.source, Dataset) and self.made_up:
            return self.own_validation or make_validation_data(self.source, self.noise, self.seed)
        return self._real_parts[1]


def starting_samples(
    data: Source | Data | None,
    validation: Data | None,
    kind: Kind | None,
    m: int | None,
    noise: float | None,
    seed: int,
    spacing: Spacing,
    any_width: bool,
) -> tuple[Kind, dict[Kind, Sample]]:
    """The kind to start with, and a sample for each kind. Refuses what the widget cannot show."""
    source, kind = _source_and_kind(data, kind and as_kind(kind), any_width)
    level, seed = (
        DEFAULT_NOISE if noise is None else as_number(noise, "noise", least=0),
        as_count(seed, "seed"),
    )
    samples = {each: Sample(names[0], None, level, seed, spacing) for each, names in NAMES.items()}
    start = replace(
        samples[kind], source=source, own_validation=None if validation is None else as_dataset(validation)
    )
    if (noise is not None or spacing != "even") and not start.made_up:
        raise ValueError("noise and spacing apply to made-up data only. Real data brings its own.")
    if start.own_validation:
        _require_validation(start.training, start.own_validation, kind)
    samples[kind] = start if m is None else replace(start, m=as_count(m, "m", 1, start.most_rows))
    return kind, samples


def _source_and_kind(
    data: Source | Data | None, kind: Kind | None, any_width: bool
) -> tuple[Source | Dataset, Kind]:
    if data is None:
        return NAMES[kind or "regression"][0], kind or "regression"
    if callable(data):
        implied = KINDS[find_truth(data)[1] - 1]
        if kind not in (None, implied):
            raise ValueError(f"This function is for {implied}: a curve is f(x), and a boundary f(x1, x2).")
        return data, implied
    if isinstance(data, str):
        if any_width and data in OTHER_TABLES:
            implied = "classification" if BUNDLED[data].classes else "regression"
            if kind in (None, implied):
                return data, implied
        for home in [kind] if kind else KINDS:
            if data in NAMES[home]:
                return data, home
        names = ", ".join(NAMES[kind] if kind else NAMES["regression"] + NAMES["classification"])
        raise ValueError(f"The widget has no {kind or 'drawable'} data called {data!r}. Try {names}.")
    dataset = as_dataset(data)
    if not any_width:
        _require_drawable(dataset, kind or dataset.kind)
    _require_usable(dataset, kind or dataset.kind)
    return dataset, kind or dataset.kind


def _require_validation(training: Dataset, validation: Dataset, kind: Kind) -> None:
    require_alike(training, validation)
    if kind == "classification" and validation.kind != kind:
        raise ValueError("validation's y must hold the classes 0 and 1, as the data's does.")
    as_count(len(validation.y), "The number of validation rows", 1, MOST_ROWS)


def is_drawable(data: Dataset, kind: Kind) -> bool:
    return 1 <= data.X.shape[1] <= (1 if kind == "regression" else 2)


def _require_drawable(data: Dataset, kind: Kind) -> None:
    inputs = data.X.shape[1]
    if inputs == 2 and data.kind == "regression" and len(classes := np.unique(data.y)) == 2:
        raise ValueError(
            f"y holds {classes[0]:g} and {classes[1]:g}. To draw them as two classes, code them as 0 and 1, "
            f"as in y == {classes[1]:g}."
        )
    if not is_drawable(data, kind):
        raise ValueError(
            f"The data has {inputs} inputs, but the widget can draw only one for regression, or two for "
            "classification (where y is 0 or 1). Choose fewer columns, or use cross_validate instead."
        )


def _require_usable(data: Dataset, kind: Kind) -> None:
    rows = len(data.y)
    if not 2 <= rows <= MOST_ROWS:
        raise ValueError(
            f"The data has {rows:,} row(s), but the widget takes from 2 to {MOST_ROWS:,}. "
            "For more, pass a random sample of the rows, or use cross_validate."
        )
    if kind == "classification" and data.kind != kind:
        as_targets(data.y, rows, kind)
        raise ValueError("y has values between 0 and 1, but the widget draws two classes. Round y to 0 or 1.")
