"""The questions on the learning rate and on weight decay."""

from labutils.exercises.question import Question

QUESTIONS = {
    "rising_cost": Question(
        right="c",
        a="Overfitting shows in the validation error. J is measured on the training examples, and descent "
        "should lower it whether or not the model overfits. A larger λ also adds to the curvature.",
        b="This cost is a single bowl, with no other minimum. A climb that gets faster does not turn back.",
        c="α is above the limit for the steepest direction. The overshoot there began small, and was hidden "
        "by progress in the other directions until it had grown.",
        d="That is the lowest point of this run, but nothing says that the slopes were zero there. Why "
        "would a step against the gradient ever raise the cost?",
    ),
    "decay_to_zero": Question(
        right="a",
        a="Decay is only half of the step. A weight settles where the data's slope puts back just what decay "
        "takes off, which is lesson 3's balance of the two pulls.",
        b="That would happen if decay were the whole step. What does the other term do as a useful weight "
        "gets too small?",
        c="At the unpenalised fit the data's slopes are zero, but decay still acts. Could the weights stay "
        "there?",
    ),
    "halve_the_rate": Question(
        right="d",
        a="Each step is half as long, but the loop goes on until the gradient is nearly zero. Does α change "
        "where that happens?",
        b="Decay is halved, but so is the data's part of the step. What happens to the balance between them?",
        c="The steps shorten by themselves near the minimum, so both runs get equally close to it. They meet "
        "the same tolerance.",
        d="α is not in the cost, so both runs end at the same minimum and make the same predictions. Shorter "
        "steps only take longer to get there.",
    ),
}
