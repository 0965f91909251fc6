from .figure import new_figure as new_figure
from .fitted import fits as fits
from .fitted import points as points
from .lines import curves as curves
