"""The maths, data, plots and widgets behind the lessons on overfitting and regularization."""

import lazy_loader

__version__ = "0.3.0"

# The public names are listed in __init__.pyi, where editors see them too. Each loads on first use,
# so that the maths does not wait for matplotlib, pandas or ipywidgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
