"""Predictions leave the learner's kernel as a cell's output, and are marked outside it, where y is."""

import html
from typing import Any

from IPython.display import display
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.course.homework.problems import FULL_MARKS, NEW_ROWS, Errors
from labutils.course.notebook_file import Cell
from labutils.display.notation import short
from labutils.validation.inputs import as_vector, require_finite

HANDED_IN = "application/x.labutils.predictions+json"


def hand_in(predictions: ArrayLike | None) -> None:
    """Refuse anything but one number for each row of new.csv."""
    if predictions is None:
        raise ValueError("Set `predictions` in the cell above: one for each row of new.csv.")
    values = _as_predictions(predictions)
    words = f"{NEW_ROWS} predictions are ready to hand in. Save the notebook."
    display({"text/plain": words, HANDED_IN: values.tolist()}, raw=True)


def handed_in(cell: Cell) -> Array | None:
    found = [
        output["data"][HANDED_IN] for output in cell.get("outputs", []) if HANDED_IN in output.get("data", {})
    ]
    return _as_predictions(found[-1]) if found else None


def marked_outputs(errors: Errors, points: float) -> list[dict[str, Any]]:
    """nbgrader reads a test cell's result as its points."""
    words = (
        f"On the new rows your mean squared error is {short(errors.learner)}. A constant's is "
        f"{short(errors.constant)}, and that of a tuned ridge regression on your training rows is "
        f"{short(errors.reference)}. "
    )
    if errors.share > 0:
        words += (
            f"You made {errors.share:.0%} of its gain on the constant, and {FULL_MARKS:.0%} earns full marks."
        )
    else:
        words += "Your predictions did no better than the constant."
    explanation = {"text/plain": words, "text/html": f"<p>{html.escape(words)}</p>"}
    result = {"text/plain": f"{errors.credit * points:.1f}"}
    return [
        {"output_type": "display_data", "data": explanation, "metadata": {}},
        {"output_type": "execute_result", "data": result, "metadata": {}, "execution_count": None},
    ]


def _as_predictions(given: ArrayLike) -> Array:
    return require_finite(as_vector(given, "predictions", NEW_ROWS, "row of new.csv"), "predictions")
