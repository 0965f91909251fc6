"""The questions of lesson 10, on scikit-learn."""

from labutils.exercises.question import Question

QUESTIONS = {
    "which_way_is_c": Question(
        right="b",
        a="`C` multiplies the losses, not the penalty. Raising it makes the training rows count for more.",
        b="`C` is 1/λ, so a smaller `C` is a stronger penalty, which is the remedy for a gap like this.",
        c="More steps only bring the solver nearer to the same minimum, and it is that minimum which "
        "overfits.",
        d="`LogisticRegression` has no `alpha`. Where scikit-learn's linear models have one, it is the "
        "strength of the penalty and not a learning rate.",
    ),
    "negated_score": Question(
        right="a",
        a="A score is an error with its sign changed. The highest score, −18, is the lowest error, 18.",
        b="`GridSearchCV` takes the highest score, and −25 is the lowest. What error does it stand for?",
        c="A squared error cannot be negative, but these are scores. Look at how the scoring's name begins.",
        d="The search saw no test rows. These are validation scores, and the winner's is optimistic, since "
        "it was picked for being the highest.",
    ),
    "leak_before_pipeline": Question(
        right="a",
        a="The columns were chosen with every row's y, so each validation fold helped to pick the inputs "
        "that it then judges. Make the selection the pipeline's first step, and it is redone in each fold.",
        b="The scaler is inside the pipeline, so each fold fits a fresh one to its own training rows.",
        c="This line only fixes how the rows are dealt. It learns nothing from them.",
        d="Cross-validation protects only the steps that it refits. Is any step fitted before it starts?",
    ),
    "diagnose_neighbours": Question(
        right="c",
        a="At k = 1 each training row is its own nearest neighbour, so the training error is 0 whatever "
        "the data. It is no evidence of a good fit.",
        b="A small k is not a small degree. A model that underfits does badly on its training rows too.",
        c="Each prediction copies one row, noise and all. A mean over more neighbours cancels some of "
        "that noise.",
        d="Overfitting means following the noise in the training rows, and that needs no weights.",
    ),
}
