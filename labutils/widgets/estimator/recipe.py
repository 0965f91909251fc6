"""The caller's estimator, known only through scikit-learn's conventions. Only copies are ever changed."""

import copy
from difflib import get_close_matches
from typing import Any

from labutils.aliases import Kind
from labutils.display.notation import abridged

KINDS: dict[str | None, Kind] = {"regressor": "regression", "classifier": "classification"}


class Recipe:
    """Makes the estimator with any value of one parameter."""

    def __init__(self, estimator: Any, parameter: str) -> None:
        if isinstance(estimator, type):
            raise TypeError(f"estimator is a class. Make one, with brackets: {estimator.__name__}().")
        if not all(hasattr(estimator, method) for method in ("fit", "get_params", "set_params")):
            raise TypeError(
                f"estimator is a {type(estimator).__name__}, but it must be a scikit-learn estimator or "
                "pipeline, such as Ridge()."
            )
        self._estimator, self.parameter = _unfitted(estimator), parameter
        self.name, known = type(estimator).__name__, self._estimator.get_params()
        if not isinstance(parameter, str) or parameter not in known:
            near = [name for name in known if name.endswith(f"__{parameter}")]
            near = near or get_close_matches(str(parameter), known) or list(known)
            raise ValueError(
                f"{self.name} has no parameter called {parameter!r}. Try {abridged(', '.join(near), 300)}."
            )
        self.own_value = known[parameter]

    def make(self, value: object, seed: int = 0) -> Any:
        """What is left to chance takes the seed, so that every value has the same luck in every run."""
        made = _unfitted(self._estimator).set_params(**{self.parameter: _unfitted(value)})
        unseeded = [
            name
            for name, setting in made.get_params().items()
            if name.rpartition("__")[2] == "random_state" and setting is None
        ]
        return made.set_params(**dict.fromkeys(unseeded, seed % 2**32)) if unseeded else made

    def kind(self, values: tuple[object, ...]) -> Kind:
        roles = {_role(self.make(value)) for value in values}
        if len(roles) > 1 or not roles <= KINDS.keys():
            raise TypeError(
                f"With these values, {self.name} must be always a regressor or always a classifier. Put a "
                "transformer in a pipeline that ends in one. A class of your own needs RegressorMixin or "
                "ClassifierMixin."
            )
        return KINDS[roles.pop()]


def _unfitted(thing: Any) -> Any:
    can_clone = hasattr(thing, "__sklearn_clone__") and not isinstance(thing, type)
    return thing.__sklearn_clone__() if can_clone else copy.deepcopy(thing)


def _role(estimator: Any) -> str | None:
    has_tags = hasattr(estimator, "__sklearn_tags__")  # from scikit-learn 1.6
    tagged = estimator.__sklearn_tags__().estimator_type if has_tags else None
    return tagged or getattr(estimator, "_estimator_type", None)
