"""Mark a class's submissions of lesson 2 with nbgrader. Usage: python -m benchmarks.grading [STUDENTS]"""

import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import duration, row, table
from labutils.course.assignments import EXERCISE_POINTS, course_files
from labutils.course.lessons import read_lessons
from tools.classroom import Assignment

LESSON = "02_regularized_cost"


def with_linear_cost(body):
    return lambda exercise, right: body if exercise == "linear_cost" else right


# For each kind of submission: its number in every 20, its answers, and the points that it must lose.
KINDS = {
    "right": (8, lambda exercise, right: right, 0),
    "wrong": (4, with_linear_cost("return np.mean((X @ w + b - y) ** 2) / 2"), EXERCISE_POINTS),
    "borrowed": (2, with_linear_cost("return compute_cost_linear_reg(X, y, w, b, lambda_)"), EXERCISE_POINTS),
    "blank": (2, lambda exercise, right: None, float("inf")),
    "crashing": (3, with_linear_cost("return X[99]"), EXERCISE_POINTS),
    "endless": (1, with_linear_cost("while True: pass"), EXERCISE_POINTS),
}


def main(students=120):
    twenty = [kind for kind, (count, _, _) in KINDS.items() for _ in range(count)]
    kinds = {f"student{k:03}": twenty[k % 20] for k in range(students)}
    table(f"Marking {students} submissions (load average {os.getloadavg()[0]:.1f} before)", "Step", "Result")
    with tempfile.TemporaryDirectory() as folder:
        assignment = Assignment(Path(folder), LESSON)
        for name, content in course_files(read_lessons(), seed=1).items():
            (assignment.course / name).parent.mkdir(parents=True, exist_ok=True)
            (assignment.course / name).write_bytes(content)

        def timed(step):
            start = time.perf_counter()
            assignment.nbgrader(step, LESSON)
            row(f"`{step}`", duration(time.perf_counter() - start))

        timed("generate_assignment")
        for student, kind in kinds.items():
            assignment.submit(student, KINDS[kind][1])
        timed("autograde")
        timed("generate_feedback")
        scores = assignment.scores()
    fair = [score == max(0, most - KINDS[kinds[student]][2]) for student, (score, most) in scores.items()]
    row("marks as expected", f"{sum(fair)} of {students}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
