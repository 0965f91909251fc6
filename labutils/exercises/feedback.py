"""The verdict on an answer, as plain text and as HTML."""

import html
import re
from dataclasses import dataclass, field
from textwrap import indent
from typing import Literal, TypeAlias

from labutils.display import palette
from labutils.display.cells import current_run, is_running, running_shell
from labutils.display.console import printable
from labutils.display.hook import host_display

Verdict: TypeAlias = Literal["passed", "not right yet", "not attempted yet", "answered"]
SIGNS: dict[Verdict, tuple[str, str]] = {
    "passed": ("✓", palette.GREEN),
    "not right yet": ("✗", palette.VERMILION),
    "not attempted yet": ("○", palette.GREY),
    "answered": ("●", palette.GREY),
}


@dataclass(repr=False)
class Feedback:
    """What `check` found. `notes` are sentences, and `details` is text to show as it is."""

    name: str
    verdict: Verdict
    notes: list[str]
    details: str = ""
    _shown_in: object = field(default=None, init=False, compare=False)

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    @property
    def message(self) -> str:
        details = [indent(self.details, "    ")] if self.details else []
        return "\n".join([f"{self.name}: {self.verdict}.", *self.notes, *details])

    def as_html(self) -> str:
        # The text takes the page's colour and the tint is nearly clear, which suits light and dark themes.
        sign, colour = SIGNS[self.verdict]
        notes = [re.sub("`(.+?)`", r"<code>\1</code>", html.escape(note)) for note in self.notes]
        style = "margin:0.5em 0 0;background:transparent;white-space:pre-wrap"
        details = f'<pre style="{style}">{html.escape(self.details)}</pre>'
        return (
            f'<div style="border-left:4px solid {colour};background:{colour}1A;padding:0.5em 0.8em">'
            f"<strong>{sign} {html.escape(self.name)}: {self.verdict}.</strong>"
            + "".join(f'<div style="margin-top:0.3em">{note}</div>' for note in notes)
            + (details if self.details else "")
            + "</div>"
        )

    def show(self) -> None:
        """Display in a notebook, or print anywhere else."""
        self._shown_in = current_run()
        if display := host_display():
            display(self)
        elif shell := running_shell():
            shell.display_pub.publish({"text/plain": self.message, "text/html": self.as_html()})
        else:
            print(printable(self.message))

    def _ipython_display_(self) -> None:
        # As a cell's last line, this is called just after `check` has shown it.
        if not is_running(self._shown_in):
            self.show()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<{self.name}: {self.verdict}>"
