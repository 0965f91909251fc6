"""Sound methods earn the homework's points, and short cuts do not."""

import numpy as np
import pytest

from benchmarks.homework import COPIED, SOUND, UNSOUND, credits
from labutils.course.homework.problems import PROBLEMS, Errors


@pytest.mark.parametrize("name", PROBLEMS)
def test_only_sound_methods_earn_points(name):
    sound = {method: fit for method, fit in SOUND.items() if "lasso" not in method}
    earned = credits(PROBLEMS[name], 2, sound | UNSOUND)
    assert all((earned[method] == 1).all() for method in sound)
    assert not any(earned[method].any() for method in [*UNSOUND, COPIED])


def test_credit_falls_steadily_as_the_error_rises():
    credit = np.array([Errors(error, reference=2, constant=12).credit for error in np.arange(0, 20, 0.25)])
    assert (np.diff(credit) <= 0).all()
    assert [Errors(error, 2, 12).credit for error in (3.5, 6.25, 9)] == pytest.approx([1, 0.5, 0])
