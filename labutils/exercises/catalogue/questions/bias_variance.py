"""The questions of the lesson on bias and variance."""

from labutils.exercises.question import Question

QUESTIONS = {
    "stubborn_model": Question(
        right="b",
        a="Variance does not compare predictions with targets. It compares the predictions from different "
        "training sets with each other.",
        b="Every fit is the same, so each equals the mean fit and the variance is 0. That mean is far from "
        "the truth. Low variance alone is easy to get, and worth nothing.",
        c="σ² is the scatter of the targets, which is a separate part of the error. How much do this "
        "method's predictions scatter?",
        d="Bias here has nothing to do with favouring a sample. It is the distance from the mean prediction, "
        "which is 7, to the truth.",
    ),
    "more_rows_which_part": Question(
        right="c",
        a="That divides all three parts by ten. But the noise is in the new targets, and no amount of "
        "training can predict it.",
        b="That leaves only the noise. Did more rows remove the parabola's bias?",
        c="The variance falls roughly in proportion to the rows, from 10 to about 1. The bias² of 2 and the "
        "noise of 4 stay much as they were.",
        d="That would be so if the error were all bias and noise. Most of this one is the scatter from "
        "sample to sample. What did more rows do to that in the table?",
    ),
    "average_of_ten": Question(
        right="a",
        a="The jumpy method suffers from variance, and the mean of ten independent fits has a tenth of it. "
        "The steady one suffers from bias, which all ten fits share. Random forests use averaging like this.",
        b="The steady method's ten fits are nearly the same curve, so their mean is that curve again. Steady "
        "is not the same as right.",
        c="Equal totals can be made of different parts. Think of the widget: at which degree was the mean "
        "fit much better than a single one?",
        d="The trade-off is what happens when you change a model's flexibility. It is not a law. Averaging "
        "leaves the mean prediction, and so the bias, as it was.",
    ),
}
