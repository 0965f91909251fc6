"""Write what the learner has done to a widget into the call that made it, where it can be stored and read."""

import ast
import inspect
import linecache
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from labutils.widgets.state import State

WIDTH = 100


class WidgetCall:
    """A widget that a cell is making now."""

    def __init__(self, state: State, cell: str) -> None:
        self.state, self._start, self._first_code = state, state.position, self._code(state)
        self.source = "".join(linecache.getlines(cell))
        frame = inspect.currentframe()
        while frame and frame.f_code.co_filename != cell:
            frame = frame.f_back
        at = frame and inspect.getframeinfo(frame, context=0).positions
        self.end = (at.end_lineno or 0, at.end_col_offset or 0) if at else (0, 0)
        """Of the cell's call that led to the widget."""

    def new_code(self) -> str:
        """The call that makes it as it is. Empty if only its sliders have moved, or if it has none."""
        position = self.state.position
        move_sliders(self.state, self._start)
        untouched = self._code(self.state) == self._first_code
        move_sliders(self.state, position)
        return "" if untouched else self._code(self.state)

    @staticmethod
    def _code(state: State) -> str:
        return state.code() if hasattr(state, "code") else ""


def move_sliders(state: State, position: Sequence[int]) -> None:
    for stops, index in zip(state.stops.values(), position, strict=True):
        stops.index = min(index, len(stops.values) - 1)


def cell_with_edits(widgets: Sequence[WidgetCall]) -> str:
    """The cell that made these. One that came from a loop or a helper gets a call of its own, at the end."""
    source = widgets[0].source.encode()  # a node's columns count bytes
    starts = [0, 0, *accumulate(map(len, source.splitlines(keepends=True)))]
    calls = {
        (node.end_lineno, node.end_col_offset): node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
    }
    uses, added = Counter(widget.end for widget in widgets), []
    for widget in sorted(widgets, key=lambda widget: widget.end, reverse=True):  # so that offsets hold
        if not (code := widget.new_code()):
            continue
        call = calls.get(widget.end) if uses[widget.end] == 1 else None
        called = ast.unparse(call.func) if call else ""
        if call and called.rpartition(".")[2] == code.partition("(")[0]:
            start, end = starts[call.lineno], starts[call.end_lineno or 0] + (call.end_col_offset or 0)
            written = _laid_out(called, code, source[start : start + call.col_offset].decode())
            source = source[: start + call.col_offset] + written.encode() + source[end:]
        else:
            added.append(code)
    return "\n".join([source.decode(), *added])


def _laid_out(called: str, code: str, lead: str) -> str:
    """On the line that `lead` begins, or if that is too long, with a line for each argument."""
    call = ast.parse(code, mode="eval").body
    assert isinstance(call, ast.Call)
    arguments = [ast.get_source_segment(code, node) or "" for node in (*call.args, *call.keywords)]
    if len(lead) + len(one_line := f"{called}({', '.join(arguments)})") <= WIDTH:
        return one_line
    indent = lead[: len(lead) - len(lead.lstrip())]
    return "\n".join([f"{called}(", *(f"{indent}    {argument}," for argument in arguments), f"{indent})"])
