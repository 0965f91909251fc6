"""The questions of lesson 9, on taking a table to a report."""

from labutils.exercises.question import Question

QUESTIONS = {
    "leaking_column": Question(
        right="c",
        a="Overfitting makes the error on unseen rows high, and here it is low. Ask what the model will "
        "be given on the day that it is used.",
        b="The test rows come from the same table, so they share any fault of its columns. Will a house "
        "that is not yet sold look like them?",
        c="The fee is worked out from the price, so it gives y away, and it does not exist until the house "
        "is sold. No split can reveal this. Only knowing what each column means can.",
        d="A penalty restrains weights that fit noise. This weight fits something real in the table, so "
        "cross-validation would vote for keeping it large.",
    ),
    "one_standard_error": Question(
        right="c",
        a="Its error is within one standard error of the best, but a smaller λ leaves the model more "
        "freedom. The rule looks for less.",
        b="That is the lowest error, where the rule starts. Other settings tie with it, as far as these "
        "folds can tell.",
        c="Any error up to 5.0 + 0.4 counts as a tie, and this is the strongest penalty that stays under it.",
        d="Its error is within 0.4 of its neighbour's, but the rule measures from the lowest error.",
    ),
    "reading_a_weight": Question(
        right="b",
        a="The model sees the standardised area. How many square feet is one unit of that?",
        b="The weight is for one standard deviation, so divide it by that to get dollars per square foot. "
        "This describes the model, with its other inputs held still, and claims nothing more.",
        c="That is a claim about cause. The weights describe which houses sold for more, and nobody in "
        "this table built an extension to see what would happen.",
        d="Larger houses also have larger basements and garages, which have weights of their own, and the "
        "penalty has shrunk this one. The plain slope of price on area, in step 2, is over twice as steep.",
    ),
    "rare_class_accuracy": Question(
        right="d",
        a='Work out the accuracy of a model that always answers "honest".',
        b="Accuracy uses one threshold. The model may give frauds far higher probabilities than other "
        "payments, though none of them reaches 0.5.",
        c="That would be its recall. Accuracy counts all the rows, and nearly all of them are honest.",
        d='Always answering "honest" scores 99% too, so this accuracy fits a useless model and a useful '
        "one alike. The log loss, and the precision and recall at other thresholds, tell them apart.",
    ),
}
