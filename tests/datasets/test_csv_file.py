"""A file as people save it gives the right numbers, or a message that names the cause."""

import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from labutils import Dataset, csv_columns, load_csv
from labutils.datasets.csv_file import MAX_MEGABYTES

CLEAN = "x,y\n1.5,2\n3,-4.25\n"


@pytest.fixture
def load(tmp_path):
    def load(content, x="x", y="y", **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_csv(path, x, y, **options)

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
    "end-of-file mark": CLEAN + "\x1a\n",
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
        ('x,y,z\n"$326,300",1,"1,2"\n', [326300]),
        ('x,y\n" $1,200.00 ",1\n $-   ,2\n" $(5.50)",3\n($2.00),4\n', [1200, 0, -5.5, -2]),
        ("x;y\n1,50 €;1\n -   € ;2\n", [1.5, 0]),
        ("x;y\n1,234;1\n0,125;2\n", [1.234, 0.125]),
        ('x,y\n"1,234",0.5\n', [1234]),
        ('x,y\n"1,234",1\n"1,234,567",2\n', [1234, 1234567]),
        ("x;y\n1.234,5;1\n1\u202f234;2\n", [1234.5, 1234]),
        ('x,y\n"1,20,000",1\n"95,000",2\n', [120000, 95000]),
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
        ("x;y;z\n1,234;1;0,5\n", 'could mean.*decimal=","'),
        ("t;x;y\n14.30;1.234;1\n", "could mean"),
        ("x\ty\n326.300 €\t1\n954 €\t2\n", "'326.300 €' could mean"),
        ("x,y\n326.300,1\n954,2\n", "'326.300' could mean"),
        ("rank;x;y\n1.;1.234;1\n", "could mean"),
        ('x,y\n"1,234",1\n', "could mean"),
        ('x,y,list\n1.234,1,"1,2"\n', "could mean"),
        ("x;y\n1,5;1\n2.5;2\n", "Line 3, column 'x': '2.5' does not use the decimal mark"),
        ("x,y\n1,5,2\n2,5,3\n", "Line 2 has 3 values.*quotes around a value that holds ','"),
        ("x,y,note\n1,2,\n1,5,2,\n", "Line 3 has 4 values"),
        ("a,x,y\n1,2,3\n4,5\n", "Line 3 has 2 values"),
        (CLEAN + "5;6\n", "Line 4 has 1 value,"),
        (CLEAN + "5\n", "Line 4 has 1 value,"),
        ("a,x,y\nAnn,1,2\nBob;3;4\n", "Line 3 has 1 value,"),
        ("plot     x   y\nA        1   2\nPlot 7       5\n", "Line 3 has 2 values.*NA in each gap"),
        ("plot   x y\nA      1 2\nPlot 7   5\n", "Line 3 has 2 values"),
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
        ("a,x,y\nb,1,2\nTotal,7,9\n", "Line 3, column 'a': 'Total' seems to sum up"),
        ("a,x,y\nb,1,2\nClass average,7,9\nc,1,2\n", "Line 3.*seems to sum up"),
        ("a,x,y\nb,1.1,2\nc,2.1,3\nd,3.1,4\nTotal U.S.,6.4,3.2\n", "Line 5.*seems to sum up"),
        ("a,x,y\nb,1,2\nc,2,3\nd,3,4\nStd Dev,7,9\n", "Line 5.*seems to sum up"),
        ("x;y\n326.300 €;14.30\n954 €;15.45\n", "'326.300 €' could mean"),
        ("x,y\n24/04/01,1\n24/04/02,2\n", "If the year comes first"),
        ("a,x,y\npen,1,2\n#2,3,4\n", "Line 3 starts with #"),
        ("a,x,y\npen,1,2\n# 2 pencil,3,4\n", "Line 3 starts with #"),
        ("a,x,y\nUp,1,2\nJaws: Two, Three,3,4\nBig,5,6\n", "Line 3 has 4 values"),
        ("x,y,x\n1,2,3\n", "More than one column is called 'x'"),
        ("x,y\n1,2\n\nx,z,y\n1,2,3\n4,5,6\n", "Lines 1 and 4 each start a table"),
        ("x,y\n1,2\n3,5\ny,x\n1,2\n", "Line 2 holds data, above the column names on line 4"),
        ("x,y\n5 kg,1\n6 kg,2\n7kg,3\n5 kg,4\n", "Line 2, column 'x': '5 kg' is not a number"),
        ("x,y\na,1\nb,2\n7,3\nb,4\n", "Line 4, column 'x': '7' is a number among text"),
        ("x,y\n" + "".join(f"n{n},1\n" for n in range(21)), "21 different texts"),
        ("x,y\n1/2/2020,1\n3/4/2020,2\n", "Line 2.*day or the month first.*day_first"),
        ("x,y\n20-01-25,1\n20-01-26,2\n", "day or the month first"),
        ("x,y\n2020-01-01,1\n2020-02-30,2\n2020-03-01,3\n", "Line 3.*'2020-02-30' is not a date"),
        ("5,6\n" + CLEAN, "Line 1 holds data, above"),
        ("x,y\n1,yes\n2,Yes\n", "1 label, .*'yes'"),
        ("x,y\n1,yes\n2,no\n3,yse\n", r"3 labels.*'yse' \(line 4\).*lesson 10"),
        ("x,y\n1,\n,2\n", "No row has a value"),
        ("x,y\n", "no rows of numbers"),
        ("", "is empty"),
        ("A title, of sorts\nxx;y;z\n1,5;2;3\n4;5;6\n", "no column 'x'. The columns are 'xx', 'y', 'z'. Did"),
        ("1,2\n3,4\n", "No row has names.*by position"),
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
    for x, y in [(0.5, "y"), (True, "y"), ([], "y"), ("x", ["y"]), ("x", None)]:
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


@pytest.mark.parametrize(("decimal", "x"), [(".", [1.234, 980]), (",", [1234, 980])])
def test_decimal_settles_the_mark(load, decimal, x):
    assert load("x;y\n1.234;1\n980;2\n", decimal=decimal).X[:, 0].tolist() == x


def test_gaps_do_not_keep_a_column_from_settling_the_mark(load):
    assert load('x,y\n1.5,"2,645"\n,765\n2.5,"1,043"\n', None).y.tolist() == [2645, 765, 1043]


def test_a_column_that_is_left_out_does_not_settle_the_mark(load):
    with pytest.raises(ValueError, match="could mean"):
        load('x,note,y\n"2,645",,1\n765,"1,2",2\n"1,043",,3\n', None)


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("N,1,10 N,2,25 N_Total,3,35 S,3,22 S,5,47 S_Total,8,69 Grand_Total,11,104", [4, 7, 8]),
        ("a,1,70 b,2,75 c,2,73 Class_average,1.7,72.7", [5]),
        ("Total,6,18 a,1,5 b,2,6 c,3,7", [2]),
        ("a,1,2 b,1,2 c,1,2 d,1,2 e,1,2 ,5,10", [7]),
        ("a,1,50 b,2,55 c,3,70 d,9,90 e,5,75 Average,4,68 Std_Dev,3.16,16.05 Median,3,70", [7, 8, 9]),
        ("a,1,50 b,2,55 c,9,70 Total,12,175 Max,9,70 Min,1,50 Count,3,3", [5, 6, 7, 8]),
        ("a,1,50 b,2,55 Max,9,72 Durchschnitt,4,59 Variance,19,133", [5, 6]),
        ("a,1,50 b,2,55 c,9,72 All,4,59", [5]),
        ("a,1,50 b,9,70 Max,9,70", None),
        ("Tide,1,50 Era,9,70 All,4,31 Wisk,2,44", None),
        ("a,-3,-6 b,-2,-4 c,-1,-2 d,1,2 e,2,4 f,3,6 g,0,0", None),
        ("Low_Average,80,1 Average,95,4 High_Average,115,2 Low_Average,85,7 Superior,125,3", None),
        ("Total_Recall,1990,7 Mean_Girls,2004,7 Up,2009,8", None),
        ("good,1,1 average,1,1 below_average,3,0 good,4,1 poor,5,0 good,6,1", None),
    ],
)
def test_totals_are_left_out(load, rows, totals):
    data = load("a,x,y\n" + rows.replace(" ", "\n").replace("_", " "))
    assert data.account.lines.get("left out, totals or averages") == totals
    assert len(data.y) == len(rows.split()) - len(totals or [])
    assert ("totals left out" in repr(data)) == bool(totals)


def test_the_account(load):
    data = load(
        "North\nname,x,pet,y\nAnn,-,no,-\nBob,1.5,no,2\nCy,2,yes,3\n\nSouth\nname,x,pet,y\nDi,3,no,5\n", None
    )
    assert repr(data).endswith("pet = yes; 1 row left out for missing values; not used: name")
    assert repr(data.account).splitlines() == [
        "gaps that cost their rows: y (1)",
        "gaps that were filled: x (1)",
        "column 'name': left out. It only names or numbers the rows.",
        "examples: 3 lines (4–5, 9)",
        "left out, above the table: 1 line (1)",
        "column names: 1 line (2)",
        "left out, empty or ruled: 1 line (6)",
        "left out, notes: 1 line (7)",
        "left out, the column names again: 1 line (8)",
        "left out, a value is missing: 1 line (3)",
        "column 'x': numbers with the decimal mark '.'; 1 gap, filled with 2",
        "column 'pet': 0 = no, 1 = yes",
        "column 'y': numbers; 1 gap",
    ]


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        ("1.5,2\n3,4\n", ["column 0", "column 1"], 2),
        ("5.1,3.5,setosa\n4.9,3,setosa\n", ["column 0", "column 1", "column 2"], 2),
        ("a,b\na,c\nd,b\nd,c\n", ["column 0", "column 1"], 4),
        ("sky,play\nsun,no\nrain,yes\nsun,yes\nrain,no\n", ["sky", "play"], 4),
        ("A title\n\n# of rooms;price\n;€\n1;2,5\n", ["# of rooms", "price"], 1),
        ("# a note\n# x y\n1 2\n", ["x", "y"], 1),
        ("dose,height\nmg,cm\n1,2\n", ["dose", "height"], 1),
        ("2019,2020,land\n1,2,a\n3,4,b\n", ["2019", "2020", "land"], 2),
        ("1990,2000\n1991,2100\n", ["column 0", "column 1"], 2),
        ("Land, January\nUnits: C\nYear,Value\n1880,-0.12\n1881,0\n", ["Year", "Value"], 2),
        ("HDR 1 type\nHDR end\n0 11 3.5\n0 12 4.5\n", ["column 0", "column 1", "column 2"], 2),
        ("0,1\n" + "0.5,1.5\n" * 5, ["0", "1"], 5),
        ("0,1\n" + "0.5,1.5\n1,2.5\n" * 3, ["column 0", "column 1"], 7),
        (",0,1\n0,7,9\n1,8,6\n", ["column 0", "0", "1"], 2),
        ("0,1,2\n0.5,1.5,2.5\n", ["0", "1", "2"], 1),
    ],
)
def test_the_header_is_found_without_names(load, tmp_path, content, names, rows):
    assert len(load(content, 0, 1).y) == rows
    assert csv_columns(tmp_path / "data.csv") == names


def test_numbers_are_names_only_beside_a_word(load):
    assert load("400,450,y\n1,2,3\n3,4,5\n", "450").X.tolist() == [[2], [4]]
    with pytest.raises(ValueError, match="No row has names"):
        load("1.5,2\n3,4\n5,7\n", "1.5", "2")


def test_labels_become_indicators(load):
    data = load("x,y\nb,18-34\nA,35+\nc,35+\nａ,18-34\n")
    assert (data.x_names, data.class_names) == (("x = a", "x = b", "x = c"), ("18-34", "35+"))
    assert (data.X.tolist(), data.y.tolist()) == ([[0, 1, 0], [1, 0, 0], [0, 0, 1], [1, 0, 0]], [0, 1, 1, 0])


def test_without_x_the_columns_that_cannot_be_inputs_are_listed(load):
    rows = (f"{n},Name {n},{'A/' * (n % 2)}{n},{'' if n else 'C8'},{n % 3},{n * n}\n" for n in range(30))
    data = load("PassengerId,Name,Ticket,Cabin,acid,y\n" + "".join(rows), None)
    assert repr(data) == "30 rows: y from acid; not used: PassengerId, Name, Ticket, Cabin"


@pytest.mark.parametrize("codes", [(1, 2), (2, 4), (-1, 1)])
def test_two_codes_are_classes_from_ten_rows(load, codes):
    rows = [f"{n},{codes[n % 2]}\n" for n in range(10)]
    data = load("x,y\n" + "".join(rows))
    assert (data.y.tolist(), data.class_names) == ([0, 1] * 5, tuple(map(str, codes)))
    assert "2 whole numbers, taken as amounts" in repr(load("x,y\n" + "".join(rows[:9])))


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%m/%d/%y", "%d-%b-%y", "%b %d %Y", "%B %d, %Y", "%Y年%m月%d日"],
)
@pytest.mark.parametrize("time", ["", " %H:%M", "T%H:%M:%SZ", " %I:%M %p"])
def test_dates_are_years(load, form, time):
    days = pd.date_range("1955-01-01", periods=60, freq="10007h" if time else "417D")
    starts, ends = (pd.to_datetime((days.year + later).astype(str)) for later in (0, 1))
    data = load("x;y\n" + "".join(f"{day:{form + time}};{y}\n" for y, day in enumerate(days)))
    np.testing.assert_allclose(data.X[:, 0], days.year + (days - starts) / (ends - starts), rtol=0, atol=1e-9)


@pytest.mark.parametrize("form", ["%Y-%m", "%m.%Y", "%m/%Y", "%b-%y", "%B %Y"])
def test_months_are_years(load, form):
    days = pd.date_range("2019-11-01", periods=30, freq="MS")
    data = load("x;y\nNA;0\n" + "".join(f"{day:{form}};{y}\n" for y, day in enumerate(days)))
    np.testing.assert_allclose(
        data.X[:, 0], days.year + (days.day_of_year - 1) / (365 + days.is_leap_year), 1e-12
    )


def test_times_keep_their_parts_of_a_second():
    frame = pd.DataFrame({"t": pd.date_range("2023-01-01", periods=50, freq="100ms"), "y": np.arange(50.0)})
    seconds = (Dataset.from_table(frame, y="y").X[:, 0] - 2023) * 365 * 86_400
    np.testing.assert_allclose(seconds, np.arange(50) / 10, atol=1e-4)


def test_a_last_row_of_sums_needs_none_under_the_row_numbers(load):
    data = load("id,x,y\n" + "".join(f"{n},{n},{2 * n}\n" for n in range(1, 13)) + ",78,156\n", None)
    assert data.account.lines["left out, totals or averages"] == [14]


def test_day_first_settles_the_order(load):
    for day_first, day in [(True, 31), (False, 1)]:
        assert load("x,y\n1/2/2021,5\n", day_first=day_first).X[0, 0] == pytest.approx(
            2021 + day / 365, abs=1e-9
        )


@pytest.mark.parametrize(
    ("encoding", "x", "y"),
    [
        ("cp1252", "Fläche", "Miete"),
        ("cp1251", "рост", "вес"),
        ("shift_jis", "名前と身長", "名前と体重"),
        ("gbk", "房屋的面积", "房屋的价格"),
    ],
)
def test_encodings(load, encoding, x, y):
    assert load(f"{x};{y}\r\n1,5;2\r\n".encode(encoding), 0, 1).x_names == (x,)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_one_accented_word_is_read_rightly(load, encoding):
    words = "año Größe âge coût área população età m² prix(€) °C µg price(£)"
    for word in f"{words} år størrelse ikä días þyngd it’s élève Ángulo".split():
        for rows in ("1,5;2\r\n", "1,5;2\r\n" * 30):
            assert load(f"{word};y\r\n{rows}".encode(encoding), 0, 1).x_names == (word,)


def test_encoding_can_be_named(load):
    assert load("año,y\n1,2\n".encode("cp850"), "año", encoding="cp850").x_names == ("año",)


@pytest.mark.parametrize("locale", ["us", "german", "german_commas", "french", "french_1252"])
def test_libreoffice_exports_of_one_sheet(locale):
    data = load_csv(Path(__file__).parent / "exports" / f"houses_{locale}.csv", y="price")
    n = np.arange(12)
    days = pd.to_datetime({"year": 2021 + n % 3, "month": 1 + n, "day": 3 + 2 * n}).dt
    sold, area = days.year + (days.day_of_year - 1) / 365, np.tile([95.5, 1204.25, 61], 4) + n
    expected = [n % 3 == 2, n % 3 == 0, n % 3 == 1, sold, area, 2 + n % 4, n % 2, 2.5 + n / 10]
    np.testing.assert_allclose(data.X, np.column_stack(expected), rtol=1e-12)
    assert data.y.tolist() == (95400 + 21800 * n).tolist()
    assert data.x_names[3:] == ("sold", "area (m²)", "# of rooms", "garden = yes", "rate (%)")


def test_a_data_frame_keeps_its_numbers_and_follows_the_rules():
    frame = pd.DataFrame(
        {
            "exact": [1.234, 954, 0.1 + 0.2, 1e-300],
            "mixed": [1.234, "-", "1.234", 2],
            "day": pd.to_datetime(["2020-01-01", None, "2021-01-01", "2022-01-01"]),
            7: pd.array([True, False, False, None]),
        }
    )
    data = Dataset.from_table(frame, ["exact", "mixed", "day"], y=7, decimal=",")
    assert (data.X.tolist(), data.y.tolist()) == ([[1.234, 1.234, 2020], [0.1 + 0.2, 1234, 2021]], [1, 0])
    assert data.account.lines["left out, a value is missing"] == [1, 3]
    with pytest.raises(TypeError, match="DataFrame"):
        Dataset.from_table("data.csv", "x", "y")


def test_the_reader_is_lean_and_loads_only_when_used():
    program = """
import sys, labutils as lab
lab.Dataset
assert not {"chardet", "labutils.datasets.tables.table"} & set(sys.modules)
lab.load_csv(lab.data_path("penguins"), y="sex")
assert not {"pandas", "scipy", "matplotlib"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("content", ["x,y,\n1,2,\n3,5,\n", "1,2,,\n3,5,,\n"])
def test_counting_from_the_end_passes_over_trailing_separators(load, content):
    assert load(content, None, -1).y.tolist() == [2, 5]
