"""The questions on what the penalty does, and what it does not."""

from labutils.exercises.question import Question

QUESTIONS = {
    "lambda_by_lowest_cost": Question(
        right="c",
        a="That is the λ that we want, but J is computed from the training examples alone. It cannot see "
        "how a model does on new ones.",
        b="Small weights do shrink the sum of squares, but that sum is multiplied by λ, and the data's term "
        "grows. For any fixed weights, what does raising λ do to J?",
        c="The penalty is never negative, so for any weights J is lowest at λ = 0. The cost cannot choose "
        "its own λ, just as training error cannot choose the degree. That takes validation error.",
        d="Noisy data does call for a larger λ, but J has no way to tell noise from pattern. Fitting either "
        "one lowers the data's term.",
    ),
    "change_of_units": Question(
        right="a",
        a="The same effect now needs a weight a thousand times smaller, whose penalty is a million times "
        "smaller. Height goes almost unpenalised, through nothing but a choice of units.",
        b="The penalty is on the weight, not on the feature. If the heights are larger numbers, what size "
        "of weight gives the same predictions?",
        c="That is true at λ = 0. But the adjusted weight has a different square, and the penalty sees that.",
    ),
    "huge_lambda_classifier": Question(
        right="d",
        a="Zero weights remove the features from the logit. But one parameter is left, and the logit still "
        "goes through the sigmoid.",
        b="That would be so if the whole logit were pressed to zero. Which parameter does the penalty spare?",
        c="A huge λ presses down every weight, those of the straight terms too. The features then make next "
        "to no difference.",
        d="Only b is left, and it is free to give the best constant probability f. The mean loss is "
        "−0.8 log f − 0.2 log(1 − f), whose derivative, −0.8/f + 0.2/(1 − f), is zero at f = 0.8. That is "
        "the share of class 1: the mean of y, as it was for regression.",
    ),
    "useless_feature": Question(
        right="b",
        a="Look again at the bars for λ = 1: none is zero. The square of a tiny weight is tinier still, so "
        "the penalty gains almost nothing by removing it.",
        b="By chance the column will match the residuals a little, so a small weight lowers the data's "
        "term. Its square costs almost nothing, so the weight stays.",
        c="All the weights are charged at the same rate, but they do not all remove the same amount of "
        "error. The data decides how large each one is.",
    ),
}
