"""A still plot: a scene with no sliders, which matplotlib draws unless a host has taken over the display."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from labutils.display.hook import host_display
from labutils.scene.types import Chart, Frame, Layer, Layout, Scene

if TYPE_CHECKING:
    from labutils.scene.picture.figure import LessonFigure

Figure: TypeAlias = "LessonFigure | Plot"


class Plot:
    """What a host gets in place of a figure. Asked for more than its scene, it draws one and acts as that."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.description = scene, scene.description

    @cached_property
    def figure(self) -> "LessonFigure":
        from labutils.scene.picture.still import draw_still

        return draw_still(self.scene)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython, looking for ways to show this
            raise AttributeError(name)
        return getattr(self.figure, name)

    def __repr__(self) -> str:
        return f"<{self.description}>"


def still(
    description: str, charts: Sequence[Chart], size: tuple[float, float], columns: int = 0, title: str = ""
) -> Figure:
    """These panels, `columns` to a row or else all in one, on a figure whose size is in inches."""
    if not charts:
        raise ValueError("There is nothing to plot. Give at least one model or result.")
    frame = Frame([mark for _, marks in charts for mark in marks])
    panels, layout = [panel for panel, _ in charts], Layout(columns or len(charts), size, title)
    plot = Plot(Scene((), panels, {"still": Layer(lambda: frame)}, description=description, layout=layout))
    return plot if host_display() else plot.figure
