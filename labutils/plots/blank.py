"""Empty axes in the lessons' style, for plots of one's own."""

from labutils.scene.picture.figure import new_figure as new_figure
