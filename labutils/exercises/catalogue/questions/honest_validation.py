"""The questions on validating rows that are not independent, and on what a validation promises."""

from labutils.exercises.question import Question

QUESTIONS = {
    "which_folds": Question(
        right="d",
        a="More rows do not make them independent. Where are the other nine visits of a held-out visit's "
        "patient?",
        b="That rehearses predicting for patients whom the model already knows. Is that the job that it "
        "will be given?",
        c="Then all nine of that patient's other visits are in training, which is the easiest test of all.",
        d="The model will meet new patients, so the validation rows must be new patients too. Had the job "
        "been to predict a known patient's next visit, holding out the last visits would be right.",
    ),
    "after_nesting": Question(
        right="b",
        a="That picks by a lucky score again, and each of those models saw only four fifths of the rows.",
        b="Nesting does not choose a model. It says how well the whole procedure does. So run that "
        "procedure on all the rows, and quote the nested error for its result.",
        c="Several degrees are often nearly as good as each other, so a few rows can tip the choice.",
        d="A higher degree can copy a lower one, but it is also freer to follow the noise. What was it that "
        "the five rounds measured?",
    ),
    "interval_for_a_forecast": Question(
        right="c",
        a="It works for any model, but the argument needed one thing of the new row. Could a future "
        "month's residual take any place among the calibration residuals, with equal chance?",
        b="The argument used only the order of the residuals, and not their shape.",
        c="The calibration months were interpolated, and the future is extrapolated, so its residuals tend "
        "to be larger. On average the interval covers under half of the future months.",
        d="Rounding k up adds at most one place in n + 1. Think of what degree 4 did in the second widget.",
    ),
}
