"""The questions on regularizing a neural network."""

from labutils.exercises.question import Question

QUESTIONS = {
    "confident_mistakes": Question(
        right="b",
        a="A diverging run's training error rises too. Is that what happens here?",
        b="The log loss charges for confidence. As the weights grow, the probabilities move towards 0 and 1, "
        "and each mistake costs more and more, even if the boundary hardly moves.",
        c="An error never includes the penalty, and this run has none anyway.",
    ),
    "adam_and_decay": Question(
        right="c",
        a="That is so under plain descent, and under AdamW. What does Adam do to a slope before it steps?",
        b="Adam divides each weight's whole slope by that slope's usual size. For which weight is the "
        "divisor larger?",
        c="Adam divides the penalty's slope, along with the data's, by the usual size of their sum. That is "
        "small for the quiet weight, so the same pull moves it much further. AdamW takes the same share off "
        "both.",
    ),
    "stopped_score": Question(
        right="a",
        a="The step is a hyperparameter, chosen like λ. The lowest of many noisy scores is partly luck, the "
        "more so on few rows, so an honest figure needs rows that chose nothing.",
        b="No gradient came from those rows, but they did decide something. What did they decide?",
        c="Stopping early was meant to leave the training error higher. That says nothing of this score.",
    ),
    "dropout_left_on": Question(
        right="d",
        a="Overfitting makes a network differ from one training set to the next. Here nothing is retrained.",
        b="The learning rate acts only while the weights are being changed.",
        c="A missing scale would be wrong by the same amount each time. What could differ between two calls?",
        d="Each call is drawing another thinned network. Predict with every unit, as `model.eval()` makes "
        "PyTorch do.",
    ),
}
