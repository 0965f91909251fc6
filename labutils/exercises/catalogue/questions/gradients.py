"""The questions on reading, testing and balancing gradients."""

from labutils.exercises.question import Question

QUESTIONS = {
    "read_a_slope": Question(
        right="b",
        a="The slope says what J does as the weight grows. It is negative, so does J go up or down that way?",
        b="A negative slope means that J falls as the weight grows. To lower the cost, move against the "
        "slope's sign, even when that makes a weight larger.",
        c="A slope gives a direction and a steepness at one point. It does not say how far away the minimum "
        "is: that depends on how quickly the slope changes.",
        d="That describes a negative weight. This is the slope of the cost along the weight, not the slope "
        "of the prediction along the feature.",
    ),
    "blind_gradient_check": Question(
        right="d",
        a="With zero weights the model predicts b for every example. Its residuals are not zero, and so "
        "neither are the slopes of the data's term.",
        b="A small nudge makes the measurement more exact, and the same nudge caught the mistake above. "
        "What else is different about this test?",
        c="It measures the slope of whatever cost it is given, penalty included. That is how it caught the "
        "mistake above.",
        d="At w = 0 both (λ/m)·w and (λ/2m)·w are zero, so right and wrong agree. λ = 0 would hide the "
        "mistake too. Check a gradient at random weights, with the penalty on.",
    ),
    "slope_at_the_minimum": Question(
        right="a",
        a="The slope of J is zero and the penalty's slope is positive, so the slope of the data's term must "
        "be negative. That term is half the training error, so both fall. J does not, because the penalty "
        "grows by as much as the data's term saves.",
        b="The model is at the minimum of J. Is that also the minimum of the training error, which leaves "
        "out the penalty?",
        c="The gradient of J is zero, but it is the sum of two parts. Is each part zero by itself?",
    ),
    "twin_features": Question(
        right="c",
        a="That pair fits well, but work out its sum of squares. Can another pair with the same total do "
        "better?",
        b="The two columns' effects add up, so that would double the feature's effect on every prediction.",
        c="All such pairs have the same data's term, so the penalty decides, and the sum of squares is "
        "least for an even split: 9 + 9 against 36 + 0. Ridge shares weight among features that are alike.",
        d="They all have the same data's term, but J has a second term. Compare it for (6, 0) and (4, 2).",
    ),
}
