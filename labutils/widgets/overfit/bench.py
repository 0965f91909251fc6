"""The data on show: a sample, the learner's edits to it, and the history of both."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from labutils.datasets.bundled import load_data
from labutils.datasets.dataset import Dataset
from labutils.datasets.made_up import BOUNDARIES, CURVES, DEFAULT_NOISE, make_data, make_validation_data
from labutils.selection.splits import split
from labutils.validation.inputs import Kind, Rows, as_count, as_number, as_targets

NAMES: dict[Kind, tuple[str, ...]] = {
    "regression": (*CURVES, "cars"),
    "classification": (*BOUNDARIES, "penguins"),
}
REAL_TRAINING_ROWS = {"cars": 30, "penguins": 60}  # few enough to overfit
OWN = "your data"
MOST_ROWS = 50_000
VALIDATION_SHARE = 0.3
MOST_UNDOS = 500

Point = tuple[float, ...]  # the inputs, and then y


@dataclass(frozen=True, eq=False)
class Sample:
    """A recipe for training and validation rows."""

    source: str | Dataset
    m: int | None = None
    noise: float = DEFAULT_NOISE
    seed: int = 0

    @property
    def name(self) -> str:
        return self.source if isinstance(self.source, str) else OWN

    @property
    def made_up(self) -> bool:
        return self.name in CURVES or self.name in BOUNDARIES

    @cached_property
    def _real_parts(self) -> tuple[Dataset, Dataset]:
        data = load_data(self.source) if isinstance(self.source, str) else self.source
        return split(data, VALIDATION_SHARE, self.seed)

    @property
    def most_rows(self) -> int:
        return MOST_ROWS if self.made_up else len(self._real_parts[0].y)

    @cached_property
    def training(self) -> Dataset:
        m = None if self.m is None else as_count(self.m, "m", 1, self.most_rows)
        if self.made_up:
            return make_data(self.name, m, self.noise, self.seed)
        return self._real_parts[0].take(slice(m or REAL_TRAINING_ROWS.get(self.name)))

    @cached_property
    def validation(self) -> Dataset:
        if self.made_up:
            return make_validation_data(self.name, self.noise, self.seed)
        return self._real_parts[1]


@dataclass(frozen=True)
class Snapshot:
    sample: Sample
    edits: dict[int, Point | None] = field(default_factory=dict)
    """By id: a sampled row's number, or a negative number for an added point. None is a deletion."""

    @cached_property
    def rows(self) -> tuple[Dataset, Rows]:
        """The training rows as edited, and their ids."""
        drawn = self.sample.training
        table, kept = np.column_stack([drawn.X, drawn.y]), np.ones(len(drawn.y), dtype=bool)
        added = {id_: point for id_, point in self.edits.items() if id_ < 0 and point}
        for id_, point in self.edits.items():
            if 0 <= id_ < len(table):
                kept[id_], table[id_] = point is not None, point or 0
        table = np.vstack([table[kept], *added.values()])
        ids = np.append(np.flatnonzero(kept), list(added)).astype(np.intp)
        return replace(drawn, X=table[:, :-1], y=table[:, -1]), ids


class Bench:
    """One kind's data. Every change can be undone."""

    def __init__(self, start: Sample) -> None:
        self.history = [Snapshot(start)]
        self.start, self._last_id = start, 0
        self._drag: int | None = None

    @property
    def now(self) -> Snapshot:
        return self.history[-1]

    def add(self, point: Point) -> None:
        self._last_id -= 1
        self._edit(self._last_id, point)

    def move(self, id_: int, where: Point, drag: int) -> None:
        """`where` holds the inputs, and y too if that may change. One drag is one step to undo."""
        data, ids = self.now.rows
        for row in np.flatnonzero(ids == id_):  # none if the point has been deleted meanwhile
            if drag == self._drag:
                self.history.pop()
            self._edit(id_, (*where, float(data.y[row]))[: data.X.shape[1] + 1])
            self._drag = drag

    def delete(self, id_: int) -> None:
        if id_ in self.now.rows[1]:
            self._edit(id_, None)

    def choose(self, name: str) -> None:
        source = self.start.source if name == OWN else name
        self._push(Snapshot(Sample(source, noise=self.now.sample.noise, seed=self.now.sample.seed)))

    def resize(self, m: int) -> None:
        self._push(replace(self.now, sample=replace(self.now.sample, m=m)))

    def set_noise(self, noise: float) -> None:
        self._push(replace(self.now, sample=replace(self.now.sample, noise=noise)))

    def resample(self) -> None:
        self._push(Snapshot(replace(self.now.sample, seed=self.now.sample.seed + 1)))

    def reset(self) -> None:
        if self.now != Snapshot(self.start):
            self._push(Snapshot(self.start))

    def undo(self) -> None:
        self._drag = None
        if len(self.history) > 1:
            self.history.pop()

    def forget(self) -> None:
        """Keep only the recipe for the present data."""
        self.start = replace(self.now.sample)
        self.history = [Snapshot(self.start, self.now.edits)]

    def _edit(self, id_: int, point: Point | None) -> None:
        self._push(replace(self.now, edits=self.now.edits | {id_: point}))

    def _push(self, snapshot: Snapshot) -> None:
        recipe = replace(self.now)  # without its cached rows, of which the history should not keep copies
        self.history, self._drag = [*self.history[-MOST_UNDOS:-1], recipe, snapshot], None


def starting_samples(
    data: str | Dataset | None, kind: Kind | None, m: int | None, noise: float | None, seed: int
) -> tuple[Kind, dict[Kind, Sample]]:
    """The kind to start with, and a sample for each kind. Refuses what the widget cannot draw."""
    if isinstance(data, str):
        homes = [home for home, names in NAMES.items() if data in names and kind in (None, home)]
        if not homes:
            names = NAMES[kind] if kind else NAMES["regression"] + NAMES["classification"]
            raise ValueError(
                f"The widget has no {kind or 'drawable'} data called {data!r}. Try {', '.join(names)}."
            )
        kind = homes[0]
    elif data is not None:
        kind = kind or data.kind
        _require_drawable(data, kind)
    kind = kind or "regression"

    level = DEFAULT_NOISE if noise is None else as_number(noise, "noise", least=0)
    samples = {each: Sample(names[0], None, level, as_count(seed, "seed")) for each, names in NAMES.items()}
    samples[kind] = replace(samples[kind], source=data or NAMES[kind][0], m=m)
    if noise is not None and not samples[kind].made_up:
        raise ValueError("noise applies to made-up data only. Real data brings its own.")
    return kind, samples


def _require_drawable(data: Dataset, kind: Kind) -> None:
    rows, inputs = data.X.shape
    if inputs == 2 and data.kind == "regression" and len(classes := np.unique(data.y)) == 2:
        raise ValueError(
            f"y holds {classes[0]:g} and {classes[1]:g}. To draw them as two classes, code them as 0 and 1, "
            f"as in y == {classes[1]:g}."
        )
    if not 1 <= inputs <= (1 if kind == "regression" else 2):
        raise ValueError(
            f"The data has {inputs} inputs, but the widget can draw only one for regression, or two for "
            "classification (where y is 0 or 1). Choose fewer columns, or use cross_validate instead."
        )
    if not 2 <= rows <= MOST_ROWS:
        raise ValueError(
            f"The data has {rows:,} row(s), but the widget takes from 2 to {MOST_ROWS:,}. "
            "For more, pass a random sample of the rows, or use cross_validate."
        )
    if kind == "classification" and data.kind != kind:
        as_targets(data.y, rows, kind)
        raise ValueError("y has values between 0 and 1, but the widget draws two classes. Round y to 0 or 1.")
