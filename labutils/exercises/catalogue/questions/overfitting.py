"""The questions on telling underfitting from overfitting."""

from labutils.exercises.question import Question

QUESTIONS = {
    "validation_after_fitting": Question(
        right="c",
        a="A random pick makes the cars typical of the table. But are they new to the models?",
        b="More cars would steady the average, but try the extreme: if she picked them all, which error "
        "would she be measuring?",
        c="Her number is a training error, measured on part of the training set, so it is optimistic and "
        "favours high degrees. Validation examples must be set aside before fitting.",
        d="Judging every model on the same cars is good practice, since it makes the comparison fair. The "
        "trouble began before she picked them.",
    ),
    "imperfect_training_score": Question(
        right="a",
        a="It does much better on emails that it has seen than on new ones, and a simpler model beats it on "
        "the new ones. That is overfitting, and it does not need a perfect training score.",
        b="A model can fit much of the noise without fitting all of it. The degree 15 curve missed its "
        "training examples a little, and still overfitted badly.",
        c="An underfit model is poor on its training examples too. This one does very well on them, so look "
        "at both numbers together.",
        d="Both filters were judged on the same validation emails, and the simpler one did not find them "
        "hard. Which score says how a filter will do on tomorrow's mail?",
    ),
    "more_examples": Question(
        right="d",
        a="More examples help on new data. But is it easier for one curve to pass close to a few noisy "
        "points, or to many?",
        b="The curve has as many weights as before, but they must now serve ten times as many examples. "
        "Can it still bend towards each one?",
        c="The error is a mean and not a sum, so the number of residuals does not scale it.",
        d="It rose from 0.027 to 0.073. The curve can no longer fit much of the noise, so both errors close "
        "in on the noise's 0.09, one from each side. A higher training error can go with a better model.",
    ),
    "diagnose_the_curves": Question(
        right="b",
        a="More data narrows the gap between the two errors, and at degree 3 that gap is already small. "
        "Compare its training error with what other degrees reach.",
        b="Both errors are several times what degree 8 reaches, so degree 3 underfits. Whether a degree is "
        "too low or too high depends on the data: the same degree suited the wave.",
        c="A penalty makes a model stiffer. Does this one follow its training examples too closely, or not "
        "closely enough?",
        d="A small gap shows only that the model does not overfit. Two errors can be close and both be high.",
    ),
}
