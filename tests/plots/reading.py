"""Read back what a figure has drawn."""

import io


def drawn(figure):
    figure.savefig(io.BytesIO(), format="raw", dpi=40)
    return figure.axes


def line(ax, label):
    (found,) = (each for each in ax.lines if label in (each.get_label(), each.get_gid()))
    return found


def ticks(axis):
    return [label.get_text() for label in axis.get_ticklabels()]
