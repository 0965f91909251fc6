"""The state of `path_example`."""

from typing import Any

from labutils.aliases import Penalty
from labutils.datasets.bundled import load_data
from labutils.datasets.dataset import Data, Dataset, as_dataset
from labutils.display.notation import counted, short
from labutils.polynomial import PolynomialModel
from labutils.scene.types import Scene
from labutils.selection.cross_validation import CrossValidation
from labutils.validation.inputs import as_penalty
from labutils.widgets.editable import EditableState
from labutils.widgets.paths.scene import path_scene
from labutils.widgets.paths.study import Study, divide, usual_lambdas
from labutils.widgets.paths.wording import numbers
from labutils.widgets.shared_controls import penalty_switch
from labutils.widgets.state import Actions, SliderValue, Stops


class PathState(EditableState[None]):
    """It has no points to edit, and so no work for Undo to keep."""

    function = "path_example"
    lambda_ = SliderValue[float]()

    def __init__(
        self, data: str | Data, penalty: Penalty = "l2", lambda_: float | None = None, seed: int = 0
    ):
        super().__init__()
        table = load_data(data) if isinstance(data, str) else as_dataset(data)
        self._source, self._seed = data if isinstance(data, str) else table, seed
        self._parts = divide(table, seed)
        self._studies: dict[Penalty, Study] = {}
        self._left_at: dict[Penalty, float] = {}
        self._start(as_penalty(penalty), lambda_)

    @property
    def penalty(self) -> Penalty:
        return self._penalty

    @penalty.setter
    def penalty(self, penalty: Penalty) -> None:
        self._start(as_penalty(penalty), self.lambda_)

    @property
    def training(self) -> Dataset:
        """The rows that `model` is fitted to, and that `search` divides into folds."""
        return self._parts[0]

    @property
    def held_out(self) -> Dataset:
        return self._parts[1]

    @property
    def model(self) -> PolynomialModel:
        return self._study.path.model(self.position[0])

    @property
    def search(self) -> CrossValidation:
        """What `cross_validate` gives for the slider's λs."""
        return self._study.search

    def actions(self) -> Actions:
        return {"penalty": self._switch}

    def work(self) -> None: ...

    def restore(self, work: None) -> None: ...

    def work_arguments(self) -> dict[str, Any]:
        return {}

    def arguments(self) -> dict[str, Any]:
        found = {"data": self._source, "penalty": self._penalty, "lambda_": self.lambda_}
        return found | ({"seed": int(self._seed)} if self._seed else {})

    def make_scene(self) -> Scene:
        controls = [penalty_switch(self._penalty), self.copy_button()]
        return path_scene(self._study, self.training, self.sliders, controls)

    def release(self) -> None:
        self._studies = {}
        super().release()

    def __repr__(self) -> str:
        rows = counted(len(self.training.y), "row")
        setting = f"{self._penalty.upper()} λ = {short(self.lambda_)}"
        results = ", ".join(numbers(self._study, self.position[0]))
        return f"{self.training.kind.capitalize()} on {rows}, {setting}: {results}"

    def _switch(self, penalty: Penalty) -> None:
        """The two λs are in different units, so on screen each penalty goes back to its own."""
        self._left_at[self._penalty] = self.lambda_
        self._start(as_penalty(penalty), self._left_at.get(penalty))

    def _start(self, penalty: Penalty, lambda_: float | None) -> None:
        usual = usual_lambdas(self.training, penalty)
        stops = Stops("lambda_", "λ", usual, usual[0] if lambda_ is None else lambda_)
        if lambda_ is None:
            stops.set(self._study_of(penalty, stops.values).search.best_lambda)
        self._penalty, self.stops = penalty, {stops.name: stops}
        self.discard_scene()

    @property
    def _study(self) -> Study:
        return self._study_of(self._penalty, self.stops["lambda_"].values)

    def _study_of(self, penalty: Penalty, lambdas: tuple[float, ...]) -> Study:
        if penalty not in self._studies or self._studies[penalty].lambdas != lambdas:
            self._studies[penalty] = Study.of(*self._parts, lambdas, penalty, self._seed)
        return self._studies[penalty]
