"""An instructor's own exercise and question. The solution has the same name as the learner's function."""

from nbformat.v4 import new_code_cell

DEFINITION = """
from labutils import EXERCISES, Exercise, Mistake, Question

def accuracy(f, y, *, total=np.mean):
    return total((f >= 0.5) == y)

def draw(rng):
    for m in (5, 9, 20):
        yield rng.random(m), rng.integers(2, size=m)

EXERCISES["accuracy"] = Exercise(accuracy, draw, [Mistake("This is a count.", total=np.sum)])
own_question = Question(right="b", a="No.", b="Yes.")
"""
OWN_CELLS = [
    new_code_cell(DEFINITION),
    new_code_cell(
        'def accuracy(f, y):\n    ...\n\ncheck("accuracy", accuracy)', metadata={"tags": ["exercise"]}
    ),
    new_code_cell("check(own_question, ...)", metadata={"tags": ["exercise"]}),
]
