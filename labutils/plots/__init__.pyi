from .figure import new_figure as new_figure
