"""The buttons and menus for editing data and pinning fits."""

from collections.abc import Collection

from labutils.aliases import KINDS, Kind
from labutils.scene.types import Control
from labutils.widgets.data_fit.editor import DataEditor
from labutils.widgets.data_fit.samples import REAL
from labutils.widgets.shared_controls import spacing_menu

CHANGING_DATA = {"points", "data"}
SIZES = (2, 3, 5, 8, 10, 15, 20, 30, 40, 60, 100, 150, 200, 300, 500, 1000)
NOISES = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)


def chosen(names: Collection[str], argument: str, known: Collection[str]) -> set[str]:
    listed = [names] if isinstance(names, str) else list(names)
    for name in listed:
        if name not in known:
            raise ValueError(
                f"{argument} holds {name!r}, which the widget cannot show. Choose from {', '.join(known)}."
            )
    return set(listed)


def switches(
    wanted: Collection[str], kind: Kind, settings: list[Control], editor: DataEditor
) -> list[Control]:
    controls = []
    if "kind" in wanted:
        kinds = [(each, each.capitalize()) for each in KINDS]
        controls.append(Control("kind", "switch", "", kind, kinds, "The kind of model"))
    controls += settings
    if "points" in wanted and kind == "classification":
        zero, one = editor.training.class_names or ("class 0", "class 1")
        classes = [(0, f"● {zero}"), (1, f"▲ {one}")]
        controls.append(
            Control("new_class", "switch", "Add", editor.new_class, classes, "The class of a new point")
        )
    return controls


def buttons(wanted: set[str], undo: Control, pinned: bool) -> list[Control]:
    controls = [undo] if wanted & CHANGING_DATA or undo.enabled else []
    if wanted & CHANGING_DATA:
        controls.append(Control("reset", "button", "Reset", help="Go back to the starting data"))
    if "pin" in wanted:
        controls.append(Control("pin", "button", "Pin fit", help="Keep this fit, to compare with the next"))
        controls.append(Control("unpin", "button", "Unpin", help="Remove the pinned fit", enabled=pinned))
    return controls


def data_menus(kind: Kind, editor: DataEditor, opened: bool) -> list[Control]:
    """Each menu keeps the value that it started with, so that one can always go back."""
    toggle = Control("menus", "toggle", "Data…", opened, help="Change the data")
    if not opened:
        return [toggle]
    sample, start = editor.data.sample, editor.start.sample
    sources = [(name, f"{name} (real)" if name in REAL else name) for name in editor.data.names(kind)]
    m = len(sample.training.y)
    sizes = {m, *(size for size in (*SIZES, len(start.training.y)) if size < sample.most_rows)}
    if not sample.made_up:
        sizes.add(sample.most_rows)
    menus = [
        Control("source", "menu", "Data set", sample.name, sources, row=1),
        Control("m", "menu", "Training points", m, [(size, f"{size:,}") for size in sorted(sizes)], row=1),
    ]
    if sample.made_up:
        noises = [(noise, f"{noise:g}") for noise in sorted({*NOISES, start.noise, sample.noise})]
        menus.append(Control("noise", "menu", "Noise", sample.noise, noises, row=1))
        if kind == "regression":
            menus.append(spacing_menu(sample.spacing, row=1))
    has_more = sample.own_validation is None or m < sample.most_rows
    return [
        toggle,
        *menus,
        Control("resample", "button", "New sample", help="Draw other points", enabled=has_more, row=1),
    ]
