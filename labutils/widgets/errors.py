"""Where the tracebacks of widget callbacks go. Jupyter would otherwise hide them in its log console."""

import traceback
from typing import Any

import ipywidgets

from labutils.course.saving import OURS

MOST_KEPT = 20


class Tracebacks(ipywidgets.Output):  # type: ignore[misc]
    def report(self, error: BaseException) -> None:
        self.outputs: tuple[Any, ...] = self.outputs[1 - MOST_KEPT :]
        self.append_stderr("".join(traceback.format_exception(error)))

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return super()._repr_mimebundle_(**options) | {"text/plain": ""}, {OURS: {}}


output = Tracebacks()
