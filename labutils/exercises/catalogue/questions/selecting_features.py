"""The questions of the lesson on selecting features."""

from labutils.exercises.question import Question

QUESTIONS = {
    "second_pick": Question(
        right="c",
        a="It is the best when used alone. But each candidate is fitted together with the features already "
        "chosen. What can it add to floor area?",
        b="Sharing lowers a ridge penalty. Forward selection goes by the training error, and sharing a "
        "weight between near copies hardly changes a prediction.",
        c="A feature is judged by what it adds to those already chosen. A near copy adds almost nothing, so "
        "a weaker feature with something new to say beats it.",
        d="A new feature joins floor area, and does not have to beat it. It only has to lower the error of "
        "the model so far.",
    ),
    "double_the_lasso": Question(
        right="d",
        a="That halves both weights. Shrinking by a factor is ridge's way. What did the lasso do to get from "
        "5 to 3, and from 3 to 1?",
        b="The step is right, but the penalty only ever pulls towards 0. It cannot push a weight out on the "
        "other side.",
        c="The lasso does not only drop weak features. It shrinks the ones that it keeps, by a step that "
        "grows with λ.",
        d="The step λ/m was 2, and is now 4. That takes 5 to 1. It would take 3 past 0, so that weight stops "
        "at 0.",
    ),
    "dropped_feature": Question(
        right="a",
        a="A weight is 0 when its feature matches too little of what the other features leave unexplained. "
        "Waist size probably carries much the same information.",
        b="It could be strongly related and still be dropped. The lasso dropped measurements of the tumours "
        "that were near copies of ones that it kept.",
        c="The lasso looks for features that predict. A feature can predict by merely going along with a "
        "cause, and the fit cannot tell the difference.",
        d="Among similar features, chance decides which is kept. The tumours' list changed from one split to "
        "the next.",
    ),
}
