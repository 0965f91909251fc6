"""The widgets, as a learner calls them. Each shows itself.

The first is the most used, and does not wait for the others to load.
"""

import sys
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

from labutils.aliases import Kind, Penalty
from labutils.datasets.dataset import Data
from labutils.datasets.made_up import DEFAULT_NOISE, Source, Spacing
from labutils.widgets.call_site import CallSite
from labutils.widgets.editable import EditableState
from labutils.widgets.example import Example
from labutils.widgets.overfit.state import OverfitState


def overfit_example(
    regularize: bool = False,
    *,
    kind: Kind | None = None,
    degree: int | None = None,
    lambda_: float = 0,
    penalty: Penalty = "l2",
    data: Source | Data | None = None,
    validation: Data | None = None,
    m: int | None = None,
    noise: float | None = None,
    spacing: Spacing = "even",
    seed: int = 0,
    edits: Mapping[str, Any] | None = None,
    pinned: Mapping[str, Any] | None = None,
    off_screen: Sequence[Mapping[str, Any]] = (),
    panels: Collection[str] | None = None,
    controls: Collection[str] | None = None,
) -> Example:
    """Show a polynomial fit that follows a degree slider and, with `regularize=True`, a λ slider.

    kind        "regression" or "classification"; by default, what the data implies
    degree      where the slider starts: 1 by default, or high enough to overfit with `regularize=True`
    penalty     "l2" for ridge, or "l1" for the lasso
    data        a name such as "wave", "bend" or "cars", a data set, a pair (X, y), f(x) or f(x1, x2)
    validation  your own validation rows. All of `data` then trains
    m, noise    the number of training points, and the noise in made-up data
    spacing     of a made-up curve's x values: "even" or "random"
    seed        chooses the sample, or the split of real data into training and validation rows
    edits       changed points and, in `pinned`, a pinned fit: `.code()` writes these
    off_screen  the same for the other kind and other data sets
    panels      any of "degree", "lambda", "weights" and "map"
    controls    any of "kind", "penalty", "points", "pin", "map", "data" and "code"
    """
    return _editable(OverfitState, locals())


def penalty_example(lambda_: float = 0, *, penalty: Penalty = "l2") -> Example:
    """Show the contours of a linear model's cost over two weights, under a λ slider."""
    from labutils.widgets.cost_surface.penalty import PenaltyState

    return Example(PenaltyState(lambda_, penalty))


def descent_example(
    gradient: Callable[..., Any] | None = None,
    *,
    kind: Kind = "regression",
    scaled: bool = True,
    alpha: float = 0.1,
    lambda_: float = 0,
) -> Example:
    """Show gradient descent on the contours of a cost, under sliders for α, λ and the step.

    `gradient(X, y, w, b, lambda_)` replaces the true gradient. It returns (dj_db, dj_dw), for the
    linear cost or, with `kind="classification"`, for the logistic one.
    """
    from labutils.widgets.cost_surface.descent import DescentState

    return Example(DescentState(gradient, kind, scaled, alpha, lambda_))


def variance_example(
    degree: int = 3,
    lambda_: float = 0,
    *,
    data: Source = "wave",
    m: int = 20,
    noise: float = DEFAULT_NOISE,
    spacing: Spacing = "even",
    seed: int = 0,
) -> Example:
    """Show fits to many samples of m points from a made-up curve, under degree and λ sliders."""
    from labutils.widgets.variance.state import VarianceState

    return Example(VarianceState(degree, lambda_, data, m, noise, seed, spacing))


def path_example(
    data: str | Data = "breast_cancer",
    penalty: Penalty = "l2",
    *,
    lambda_: float | None = None,
    seed: int = 0,
) -> Example:
    """Show a linear model of a wide table under a λ slider: its weights, their paths and its errors.

    data     a data set, a pair (X, y), or a name such as "ames" or "breast_cancer"
    penalty  "l2" for ridge, or "l1" for the lasso
    lambda_  where the slider starts; by default, at the lowest cross-validated error
    seed     chooses the quarter of the rows that is held out, and the folds of the others
    """
    arguments = dict(locals())
    from labutils.widgets.paths.state import PathState

    return _editable(PathState, arguments)


def network_example(
    *,
    kind: Kind | None = None,
    step: int = 1000,
    lambda_: float = 0,
    hidden: Sequence[int] = (32, 32),
    dropout: float = 0,
    stop_early: bool = False,
    data: Source | Data | None = None,
    validation: Data | None = None,
    m: int | None = None,
    noise: float | None = None,
    spacing: Spacing = "even",
    seed: int = 0,
    edits: Mapping[str, Any] | None = None,
    pinned: Mapping[str, Any] | None = None,
    off_screen: Sequence[Mapping[str, Any]] = (),
    controls: Collection[str] | None = None,
) -> Example:
    """Show a neural network at any step of its training, under a λ slider.

    hidden, dropout  as in `fit_network`
    stop_early       whether to keep the step with the lowest validation error so far
    seed             chooses the starting weights, as well as the sample
    controls         any of "kind", "hidden", "dropout", "stop_early", "points", "pin", "data" and "code"

    The other arguments are those of `overfit_example`, but the data is "bend" by default.
    """
    arguments = dict(locals())
    from labutils.widgets.network.state import NetworkState

    return _editable(NetworkState, arguments)


def estimator_example(
    estimator: Any,
    parameter: str,
    values: Iterable[Any],
    *,
    value: Any = ...,
    error: Literal["log loss", "share wrong"] | None = None,
    data: Source | Data | None = None,
    validation: Data | None = None,
    m: int | None = None,
    noise: float | None = None,
    spacing: Spacing = "even",
    seed: int = 0,
    edits: Mapping[str, Any] | None = None,
    pinned: Mapping[str, Any] | None = None,
    off_screen: Sequence[Mapping[str, Any]] = (),
    controls: Collection[str] | None = None,
) -> Example:
    """Show a scikit-learn regressor, classifier or pipeline, under a slider that sets one parameter.

    estimator  it is copied, and never changed
    parameter  as `set_params` takes it, such as "max_depth" or "model__alpha"
    values     the slider's stops, in order: numbers, None, strings or anything else
    value      where the slider starts; by default at the estimator's own value, or else the first
    error      for a classifier; by default the log loss, if it has `predict_proba`
    data       by default, 100 points of "wave" or "bend". It may be wide, and X may have text or gaps
    seed       chooses the sample, and stands in for any `random_state` that is None
    controls   any of "error", "points", "pin", "data" and "code"

    The other arguments are those of `overfit_example`.
    """
    arguments = dict(locals())
    from labutils.widgets.estimator.state import EstimatorState

    return _editable(EstimatorState, arguments)


def _editable(make_state: Callable[..., EditableState[Any]], arguments: dict[str, Any]) -> Example:
    """For a call whose state takes the same arguments, and copies itself as the caller wrote it."""
    state, site = make_state(**arguments), CallSite(sys._getframe(2))
    state.opening, state.own_names = site.opening(state.function), site.own_names(arguments)
    return Example(state)
