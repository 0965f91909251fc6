"""How a widget lives in a notebook: shown once, with a picture, and closed when its cell runs again."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import ipywidgets

from labutils.course.saving import LIVE_VIEW, OURS
from labutils.display.cells import current_run

if TYPE_CHECKING:
    from labutils.widgets.example import Example

_by_cell: dict[str, list[tuple[object, "Example"]]] = {}


@dataclass(frozen=True, repr=False)
class Showing:
    """One output, from which each front end takes the best that it can show."""

    example: "Example"
    model_id: str | None

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.example.figure()._repr_mimebundle_()
        data["text/plain"] = repr(self)
        if self.model_id:
            data[LIVE_VIEW] = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return data, metadata | {OURS: {}}

    def __repr__(self) -> str:
        return repr(self.example)


def replace_earlier_runs(example: "Example") -> None:
    """Close the widgets that this cell made before. Running it again has cleared them from the page."""
    if (run := current_run()) is None:
        return
    cell = run.info.cell_id or run.info.raw_cell
    for made_in, earlier in _by_cell.get(cell, []):
        if made_in is not run:
            earlier.close()
    _by_cell.setdefault(cell, []).append((run, example))


def forget(example: "Example") -> None:
    for cell, entries in list(_by_cell.items()):
        _by_cell[cell] = [entry for entry in entries if entry[1] is not example]
        if not _by_cell[cell]:
            del _by_cell[cell]


def close_tree(widget: Any) -> None:
    """Close a widget with its children, layout and style, which `close()` alone leaves alive."""
    parts = [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]
    widget.close()
    for part in parts:
        if isinstance(part, ipywidgets.Widget):
            close_tree(part)
