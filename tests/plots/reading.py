"""Read back what a figure has drawn."""

import io


def drawn(figure):
    figure.savefig(io.BytesIO(), format="raw", dpi=40)
    return figure.axes


def line(ax, label):
    (found,) = (each for each in ax.lines if label in (each.get_label(), each.get_gid()))
    return found


def area(ax, style):
    """The corners of all the shapes that are filled in a style."""
    (found,) = (each for each in ax.patches if each.get_gid() == style)
    return found.get_path().vertices


def ticks(axis):
    return [label.get_text() for label in axis.get_ticklabels()]
