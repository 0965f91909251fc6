"""The panels and controls that `overfit_example` can show."""

from collections.abc import Collection

from labutils.widgets.data_fit.toolbar import chosen

PANELS = ("degree", "lambda", "weights", "map")
CONTROLS = ("kind", "penalty", "points", "pin", "map", "data", "code")
NEED_LAMBDA = {"panels": ("lambda",), "controls": ("penalty", "map")}


def parts(names: Collection[str] | None, argument: str, known: tuple[str, ...], regularize: bool) -> set[str]:
    unfit = set() if regularize else set(NEED_LAMBDA[argument])
    if names is None:
        return set(known) - unfit - ({"map"} if argument == "panels" else set())
    found = chosen(names, argument, known)
    for name in sorted(found & unfit):
        raise ValueError(
            f"{argument} holds {name!r}, which the widget cannot show. It needs regularize=True."
        )
    return found
