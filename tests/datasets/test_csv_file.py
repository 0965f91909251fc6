"""A file as people save it gives the right numbers, or a message that names the cause."""

import zipfile

import numpy as np
import pandas as pd
import pytest

from labutils import load_csv
from labutils.datasets.csv_file import MAX_MEGABYTES

CLEAN = "x,y\n1.5,2\n3,-4.25\n"


@pytest.fixture
def load(tmp_path):
    def load(content, x="x", y="y"):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_csv(path, x, y)

    return load


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "semicolons": "x;y\r\n1,5;2\r\n3;-4,25\r\n",
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "separator line": "sep=;\nx;y\n1,5;2\n3;-4,25",
    "padded names": ' X , "Y" \n 1.5 , 2\n3, -4.25 \n',
    "quoted decimal commas": 'x,y\n"1,5",2\n3,"-4,25"\n',
    "title with the names": "y against x\ny,x\n\n" + CLEAN,
    "title with a quote": '"Growth\n' + CLEAN,
    "commented header": "# x y\n1.5e0 2\n3 -4.25\n",
    "comments": '# y,x\nx,y\n# 5" pots\n1.5,2\n#9,9\n# a,"b\n3,-4.25\n',
    "empty rows and columns": ",,,\n,x,,y\n,1.5,,2\n,,,\n\n,3,,-4.25\n",
    "trailing separators": "x,y\n1.5,2,\n3,-4.25,,\n",
    "trailing separator in the header": "x,y,\n1.5,2\n3,-4.25\n",
    "repeated header": "x,y\n1.5,2\nX,Y\n3,-4.25\n",
    "units": "x,y\nm s-1,kg/m2\n1.5,2\n3,-4.25\n",
    "one unit": "x,y\n,cm\n1.5,2\n3,-4.25\n",
    "footers": CLEAN + "\nSource: a lab, Leeds\n(2 rows)\n",
    "Markdown": "```\n| x | y |\n|---|---|\n| 1.5 | 2 |\n| 3 | -4.25 |\n```\n",
    "Unicode signs": "x,y\n\xa01.5,+2\n3,−4.25\n",
    "currency": "x,y\n1.5 €,$2\n3 €,-$4.25\n",
    "quoted newlines": 'x,y,"long\nname"\n1.5,2,"a, b,\nc, d, e"\n3,-4.25,"f\n# g"\n',
    "gaps elsewhere": "a,x,y\n,1.5,2\n#N/A,3,-4.25\n",
    "numbered with #": "id,x,y\n#1,1.5,2\n#2,3,-4.25\n",
    "R row names": '"x" "y"\n"a b" 1.5 2\n"c" 3 -4.25\n',
    "R row names with commas": '"x","y"\n"1",1.5,2\n"2",3,-4.25\n',
    "aligned text": "home town  x    y\nNew York   1.5  2\nLeeds      3    -4.25\n",
    "aligned tightly": "  x     y\n1.5     2\n  3 -4.25\n",
    "tabs and spaces": 'x\ty name\n1.5   2\t"a b"\n3   -4.25\t"c"\n',
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_same_as_clean(load, content):
    data = load(content)
    assert (data.X.tolist(), data.y.tolist(), data.rows_left_out) == ([[1.5], [3]], [2, -4.25], 0)


@pytest.mark.parametrize(
    ("content", "x"),
    [
        ("x,y\n1.234,1\n", [1.234]),
        ("x\ty\n1.234\t1\n", [1.234]),
        ('x,y,z\n1.234,1,"a, b"\n', [1.234]),
        ("x;y\n1.234;0,5\n", [1234]),
        ("x;y\n1.234;0.5\n", [1.234]),
        ("x;y\n1,234;0,5\n", [1.234]),
        ("x;y;z\n1,234;1;0,5\n", [1.234]),
        ("x;y\n1,234;1\n0,125;2\n", [1.234, 0.125]),
        ('x,y\n"1,234",0.5\n', [1234]),
        ('x,y\n"1,234",1\n"1,234,567",2\n', [1234, 1234567]),
        ("x;y\n1.234,5;1\n1\u202f234;2\n", [1234.5, 1234]),
        ("x;y\n1'234.5;1\n.5;2\n3.;3\n", [1234.5, 0.5, 3]),
    ],
)
def test_thousands_are_settled_by_evidence(load, content, x):
    assert load(content).X[:, 0].tolist() == x


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x;y\n1.234;1\n", "Line 2, column 'x': '1.234' could mean 1234 or 1.234"),
        ("x;y\n1,234;1\n", "'1,234' could mean"),
        ("rank;x;y\n1.;1.234;1\n", "could mean"),
        ('x,y\n"1,234",1\n', "could mean"),
        ('x,y,list\n1.234,1,"1,2"\n', "could mean"),
        ("x;y\n1,5;1\n2.5;2\n", "Line 3, column 'x': '2.5' does not use the decimal mark"),
        ("x,y\n1,5,2\n2,5,3\n", "Line 2 has 3 values.*write 1.5 for 1,5"),
        ("x,y,note\n1,2,\n1,5,2,\n", "Line 3 has 4 values"),
        ("a,x,y\n1,2,3\n4,5\n", "Line 3 has 2 values"),
        (CLEAN + "5;6\n", "Line 4 has 1 value,"),
        (CLEAN + "5\n", "Line 4 has 1 value,"),
        ("a,x,y\nAnn,1,2\nBob;3;4\n", "Line 3 has 1 value,"),
        ("plot     x   y\nA        1   2\nPlot 7       5\n", "Line 3 has 2 values.*NA in each gap"),
        ("plot   x y\nA      1 2\nPlot 7   5\n", "Line 3 has 2 values"),
        ("x,y\n" + "1,2\n" * 5 + "5,10\n", "Line 7 is the total"),
        ("town x y\nLeeds 1 2\nNew York 3 4\n", "Line 3 has 4 values.*quotes"),
        ('x,y,a\n1,2,"b\n3,4,c\n', "Line 2 opens a quote"),
        ('x,y,a\n1,2,"b\n3,4,c"\n5,6,d\n', "Line 2 opens a quote"),
        ('x,y,a\n1,2,"b\nc"\n\noops,4,d\n', "Line 5, column 'x': 'oops' is not a number"),
        ("x,y\nabout 1,no\n2,no\n3,yes\n", "Line 2, column 'x': 'about 1'"),
        ("x,y\n2,no\n3,yes\nabout 1,NO\n", "Line 4, column 'x': 'about 1'"),
        ("x,y\none,no\n2,no\n3,yes\n", "Line 2, column 'x': 'one'"),
        (CLEAN + "1_000,2\n", "'1_000' is not a number"),
        (CLEAN + "5²,2\n", "'5²' is not a number"),
        (CLEAN + "#DIV/0!,2\n", "'#DIV/0!' is not a number"),
        (CLEAN + "inf,2\n", "Line 4, column 'x': 'inf' is infinite"),
        (CLEAN + "1,1e999\n", "Line 4, column 'y': '1e999' is infinite"),
        ("x,y\n5%,1\n0.1,2\n", "Line 3.*no % sign"),
        ("x,y\n$5,1\n€6,2\n", "Line 3.*'€6'"),
        ("a,x,y\nb,1,2\nTotal,1,2\n", "Line 3 starts with 'Total'"),
        ("a,x,y\n" + "b,1,2\n" * 5 + "Gesamt,5,10\n", "Line 7 is the total"),
        ("a,x,y\n1,1,2\n#2,3,4\n", "Line 3 starts with #"),
        ("x,y,x\n1,2,3\n", "more than one column called 'x'"),
        ("x,y\n# y,x\n1,2\n", "Lines 1 and 2 could each be"),
        ("5,6\n" + CLEAN, "Line 1 holds data above"),
        ("x,y\n1,yes\n2,Yes\n", "only one value: 'yes'"),
        ("x,y\n1,yes\n2,no\n3,yse\n", r"3 different values.*'yse' \(line 4\)"),
        ("x,y\n1,\n,2\n", "No row has a value"),
        ("x,y\n", "no rows of numbers"),
        ("", "is empty"),
        ("A title, of sorts\nxx;y;z\n1,5;2;3\n4;5;6\n", "no column 'x'. The columns are 'xx', 'y', 'z'. Did"),
        ("1,2\n3,4\n", "Put a row of names above"),
    ],
)
def test_refusal_names_the_cause(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_missing_values_are_counted(load):
    data = load("x,y,z\n,1,1\n1,2,\nNA,1,1\n2,?,1\n3,***,1\n4,-,1\n#N/A,1,1\n?,?,?\n")
    assert (data.X.tolist(), data.y.tolist(), data.rows_left_out) == ([[1]], [2], 7)


@pytest.mark.parametrize(("low", "high"), [("False", "TRUE"), ("no", "Yes "), ("none", "some")])
def test_two_words_become_classes(load, low, high):
    data = load(f"x,y\n1,{high}\n2,{low}\n3,NA\n4,{low.upper()}\n")
    assert (data.y.tolist(), data.rows_left_out) == ([1, 0, 0], 1)
    assert data.class_names == (low.lower(), high.strip().lower())


def test_names_come_from_the_file_in_the_order_asked(load):
    data = load("Größe;t;T;Share\n1;2;3;4,5 %\n".encode("cp1252"), ["T", "größe", "t"], "share")
    assert (data.x_names, data.y_name) == (("T", "Größe", "t"), "Share (%)")
    assert (data.X.tolist(), data.y.tolist()) == ([[3, 1, 2]], [4.5])


@pytest.mark.parametrize("options", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}])
def test_every_digit_survives(load, options):
    table = pd.DataFrame(np.random.default_rng(0).lognormal(0, 20, (200, 2)), columns=["x", "y"])
    data = load(table.to_csv(**options))
    assert np.array_equal(np.column_stack([data.X, data.y]), table)


def test_bad_arguments(load):
    for x, y in [(0, "y"), ([], "y"), ("x", ["y"])]:
        with pytest.raises(TypeError, match="column name"):
            load(CLEAN, x, y)
    with pytest.raises(ValueError, match="twice"):
        load(CLEAN, ["x", "Y"], "y")


def test_paths(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "data.csv").write_text(CLEAN)
    assert len(load_csv("~/data.csv", "x", "y").y) == 2
    with pytest.raises(FileNotFoundError, match="no file"):
        load_csv("~/other.csv", "x", "y")

    with zipfile.ZipFile(tmp_path / "book.xlsx", "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    with open(tmp_path / "big.csv", "wb") as big:
        big.truncate(MAX_MEGABYTES * 1_000_000 + 1)
    for name, message in [("", "is a folder"), ("book.xlsx", "Save As"), ("big.csv", "10 MB")]:
        with pytest.raises(ValueError, match=message):
            load_csv(tmp_path / name, "x", "y")
