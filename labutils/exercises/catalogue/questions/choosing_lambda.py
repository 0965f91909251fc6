"""The questions of the lesson on choosing λ."""

from labutils.exercises.question import Question

QUESTIONS = {
    "one_more_try": Question(
        right="b",
        a="Validation rows never enter a fit either. Is the winner's score on them fair?",
        b="The test set has become a validation set, and the lowest of many scores includes good luck. A "
        "fair estimate now needs rows that played no part in the choice.",
        c="Trying a model does not change the rows, or another model's score on them. Ask whether the lowest "
        "of many scores is more likely to have had good luck or bad.",
        d="Refitting may improve the model, but it cannot undo the way that this number was picked, and it "
        "leaves no unseen rows to test on.",
    ),
    "spend_the_budget": Question(
        right="d",
        a="More rows bring the two errors together, and they have almost met. The validation error will not "
        "fall much below the training error, however many you collect.",
        b="A small gap is normal, and closing it is all that a larger λ could gain. It would also raise the "
        "training error, which is already twice the rival's score.",
        c="Folds change how the error is measured, not what the model can learn. And doubling the rows made "
        "very little difference.",
        d="The curves have met, so this model is near its best. The rival shows that the rest is not all "
        "noise. That is underfitting, which calls for a more flexible model or better features.",
    ),
    "find_the_leak": Question(
        right="c",
        a="That is a leak, but a slight one: scaling never looks at y, so it cannot tell the model the "
        "held-out answers. Which step does look at them?",
        b="Shuffling matters when the rows are sorted. These are independent random numbers, so any way of "
        "dealing them is as good as another.",
        c="Among so many random columns, some match y by chance. They were chosen for matching it on all the "
        "rows, so they match on the held-out rows too. On new patients they would be useless.",
        d="Overfitting makes the error on unseen rows higher. This one is impossibly low, so ask whether "
        "the rows were really unseen.",
    ),
    "after_the_search": Question(
        right="a",
        a="Cross-validation judges a setting, not one set of weights. With the setting chosen, every row "
        "outside the test set can help to fit the final model.",
        b="That model may only have had the easiest fold, and it was fitted to just four fifths of the rows.",
        c="The test rows would then be training rows, and the error on them would be a training error.",
        d="λ is part of the setting that won. Without it you have a different model, which the search did "
        "not choose and which may overfit.",
    ),
}
