"""Where the tracebacks of widget callbacks go. Jupyter would otherwise hide them in its log console."""

import traceback

from labutils.display.cells import running_shell

MOST_KEPT = 20


class Tracebacks:
    """Once displayed, it follows each new failure."""

    def __init__(self) -> None:
        self.outputs: tuple[dict[str, str], ...] = ()
        self._displayed = False

    def report(self, error: BaseException) -> None:
        entry = {
            "output_type": "stream",
            "name": "stderr",
            "text": "".join(traceback.format_exception(error)),
        }
        self.outputs = (*self.outputs[1 - MOST_KEPT :], entry)
        if self._displayed:
            self._ipython_display_(update=True)

    def _ipython_display_(self, update: bool = False) -> None:
        self._displayed = True
        running_shell().display_pub.publish(
            {"text/plain": repr(self)}, transient={"display_id": __name__}, update=update
        )

    def __repr__(self) -> str:
        return "\n".join(entry["text"] for entry in self.outputs)


output = Tracebacks()
