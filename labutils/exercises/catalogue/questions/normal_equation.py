"""The questions of the lesson on the normal equation."""

from labutils.exercises.question import Question

QUESTIONS = {
    "more_rows_same_lambda": Question(
        right="c",
        a="λ is not the only number in the factor m / (m + λ). Work it out with the new m.",
        b="The penalty is charged on the weight, not on each row. Work out m / (m + λ) with the new m.",
        c="The factor m / (m + λ) is now 400 / 440, or 0.91. At a fixed λ, the more rows there are, the less "
        "the penalty decides.",
        d="The penalty does not know whether a model overfits. m / (m + λ) is below 1 for any λ above 0.",
    ),
    "singular_table": Question(
        right="b",
        a="The square is worked out from the area, but not by adding multiples of columns. A line cannot "
        "stand in for a parabola, so each weight has its own effect.",
        b="The third column is the sum of the other two. Add 1 to its weight and take 1 from each of theirs, "
        "and no prediction changes. Any λ above 0 would pick one of these solutions.",
        c="A repeated row just counts twice in the cost. There are still far more different flats than "
        "parameters. Look at the columns.",
        d="AᵀA is made from the features alone, so y cannot make it singular. Useless features get one "
        "solution, with weights near 0.",
    ),
    "tiny_lambda": Question(
        right="a",
        a="Any λ above 0 gives one solution. One this small does little more than choose, among the perfect "
        "fits, the one with the smallest weights. Whether it predicts well is for validation to say.",
        b="A penalty restrains a model only as far as it is strong. How much training error would the fit "
        "accept, to save a penalty this small?",
        c="The rows alone cannot, but the penalty curves the cost upward along every weight. No level "
        "direction is left, however small λ is.",
        d="Squared weights are cheapest when the work is shared, as with horsepower and kilowatts. This "
        "penalty spreads the weight over all the features.",
    ),
    "solve_or_descend": Question(
        right="d",
        a="This cost is a single bowl. Wherever all the slopes are 0 the normal equation holds, so there is "
        "no other minimum to settle in.",
        b="α appears in the update, but nowhere in J. It sets the length of a step, and cannot move the "
        "minimum.",
        c="Nothing was approximated in deriving the equation. Apart from round-off, its solution is the "
        "exact minimum.",
        d="Along a nearly level valley the cost hardly changes while the weights still have far to go. The "
        "cars needed thousands of steps at the smallest λ.",
    ),
}
