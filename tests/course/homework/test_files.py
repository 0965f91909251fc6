"""Each learner's files are their own, and can be drawn again only from the course's secret."""

import numpy as np
import pytest

from labutils import fit_polynomial, load_csv
from labutils.course.copying import write_course
from labutils.course.homework.files import errors_of, learners_files, read_learners, tables_of
from labutils.course.homework.predictions import hand_in
from labutils.course.notebook_file import CourseError


def test_files_depend_on_the_secret_and_the_learner_alone(tmp_path):
    (tmp_path / "ids.txt").write_text("\ufeffa1\r\n\r\n b.2@x \r\n", "utf-8")
    write_course(tmp_path, {}, seed=1, learners=tmp_path / "ids.txt")
    later, elsewhere = learners_files(tmp_path, ["late", "a1"]), learners_files(tmp_path / "other", ["a1"])
    for name in elsewhere:
        assert later[name] == (tmp_path / name).read_bytes() != elsewhere[name]
    assert len({path.read_bytes() for path in tmp_path.glob("learners/*/*/*.csv")}) == 8

    train_file, new_file = tables_of(tmp_path, "b.2@x", "homework_core")
    train = load_csv(train_file, y="sugar")
    predictions = fit_polynomial(train.X, train.y, 1, 100).predict(load_csv(new_file, like=train).X)
    assert "sugar" not in new_file.read_text()
    assert [errors_of(tmp_path, id, "homework_core", predictions).credit for id in ("b.2@x", "a1")] == [1, 0]
    with pytest.raises(CourseError, match="No files were drawn for 'A1x'"):
        tables_of(tmp_path, "A1x", "homework_core")


@pytest.mark.parametrize(("text", "words"), [("a\nb,c", "Line 2"), ("../a", "Line 1"), ("\n", "empty")])
def test_a_bad_list_of_learners_is_explained(tmp_path, text, words):
    (tmp_path / "ids.txt").write_text(text)
    with pytest.raises(CourseError, match=words):
        read_learners(tmp_path / "ids.txt")


@pytest.mark.parametrize("predictions", [None, 3, np.ones(220), np.full(500, np.nan), np.ones((500, 2))])
def test_anything_but_a_number_for_each_row_is_refused(predictions):
    with pytest.raises(ValueError, match="predictions"):
        hand_in(predictions)
