"""How every weight moves as a method's setting changes."""

from collections.abc import Sequence
from typing import Any

from labutils.display import palette
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.plots.lines import DASHES, draw_curves


def weight_paths(paths: Sequence[Any], named: dict[str, int] | None = None) -> LessonFigure:
    """A panel for each result of `ridge_path`, `lasso_path` or `forward_selection`.

    `named` maps labels to the columns to pick out. The others are grey.
    """
    named = named or {}
    if len(named) > len(DASHES):
        raise ValueError(f"named has {len(named)} columns, but only {len(DASHES)} can be told apart.")
    figure, axes = new_figure(
        f"Weight paths: {'; '.join(path.method for path in paths)}", len(paths), sharey=True
    )
    for ax, path in zip(axes, paths, strict=True):
        order = path.settings.argsort()
        settings, W = path.settings[order], path.W[order]
        others = [j for j in range(W.shape[1]) if j not in named.values()]
        for line in ax.plot(settings, W[:, others], color=palette.GREY, lw=0.8, alpha=0.6)[:1]:
            line.set_label(f"the other {len(others)}" if named else "a weight")
        log = "" if settings[0] == 0 else "x"
        draw_curves(ax, settings, {label: W[:, j] for label, j in named.items()}, log=log)
        ax.set_title(plain(path.method), fontsize=10)
        ax.set_xlabel(path.setting_name)
    axes[0].set_ylabel("weight")
    figure.legend_below(*axes[0].get_legend_handles_labels())
    return figure
