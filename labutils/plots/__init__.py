"""The lessons' still figures. Each function returns a figure that shows itself as a cell's last line."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
