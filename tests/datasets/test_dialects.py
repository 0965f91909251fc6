"""However a known table is written, it gives the same numbers or a refusal that names the cause."""

import csv
import io
import random
from itertools import chain

import pytest

from labutils import load_csv

# (decimal mark, thousands separator, money)
LOCALES = [(".", ",", "${}"), (",", ".", "{} €"), (",", "\xa0", "{}\xa0€"), (".", "'", "£{}")]
DISTRACTIONS = ["1,2", "14.30", "3.", "a, b", 'the 5" pot', "two\nlines", "", "1.234", "x;y"]


def write(seed):
    """A file, its number of lines, the columns to load, its decimal mark, and what it must give."""
    rng = random.Random(seed)
    decimal, thousands, money = rng.choice(LOCALES)
    has_header, has_names = rng.random() < 0.8, rng.random() < 0.7

    def number_column(size):
        places, top = rng.choice([0, 0, 1, 2, 3]), rng.choice([50, 3000, 400_000, 5_000_000])
        # Without a whole number beside it, nothing could show that 1.234 is one too.
        values = [
            rng.randint(100, 999),
            *(round(rng.uniform(-top / 9, top), places) for _ in range(size - 1)),
        ]
        grouping, form = rng.choice([",", ""]), rng.choice(["{}", money]) if places in (0, 2) else "{}"
        marks = str.maketrans({".": decimal, ",": thousands})
        return values, lambda value: form.format(f"{value:{grouping}.{places}f}".translate(marks))

    size = rng.randint(4, 25)
    (xs, write_x), (ys, write_y) = number_column(size), number_column(size)
    rows = [
        [f"item {n}", write_x(x), rng.choice(DISTRACTIONS), write_y(y)]
        for n, (x, y) in enumerate(zip(xs, ys, strict=True))
    ]
    gaps = rng.choice([0, 0, 1, 2])
    if has_names and rng.random() < 0.3:
        rows.append(["Grand Total", write_x(sum(xs)), "", write_y(sum(ys) + gaps * ys[0])])
    for _ in range(gaps):
        rows.insert(rng.randrange(size), ["gap", rng.choice(["", "NA", "-", "?"]), "", write_y(ys[0])])
    if has_header:
        header = ["name", "Größe", "remark", "price"]
        for extra in rng.sample([header, [], ["", "", "", ""]], rng.randint(0, 3)):
            rows.insert(rng.randrange(len(rows)), extra)
        units = [["", "m2", "", "each"]] * rng.randint(0, 1)
        rows = [*[["Sales in 2020"], []][: rng.randint(0, 2)], header, *units, *rows]
    rows += [["Source: the shop"]] * rng.randint(0, 1)

    file, trailing = io.StringIO(), [""] * rng.randint(0, 1)
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(file, delimiter=rng.choice(",;\t|"), quoting=quoting)
    writer.writerows((row if has_names or len(row) < 4 else row[1:]) + trailing for row in rows)
    text = file.getvalue().replace("\r\n", "\n")
    columns = ("größe", "price") if has_header and rng.random() < 0.6 else (has_names + 0, has_names + 2)
    content = text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(
        rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    )
    return content, text.count("\n"), columns, decimal, (xs, ys, gaps)


@pytest.mark.parametrize("batch", range(4))
def test_the_same_numbers_or_a_refusal_that_decimal_settles(batch, tmp_path):
    path, refusals = tmp_path / "table.csv", []
    for seed in range(250 * batch, 250 * (batch + 1)):
        content, lines, columns, decimal, expected = write(seed)
        path.write_bytes(content)
        try:
            data = load_csv(path, *columns)
        except ValueError as error:
            refusals.append(str(error))
            data = load_csv(path, *columns, decimal=decimal)
        assert (data.X[:, 0].tolist(), data.y.tolist(), data.rows_left_out) == expected, seed
        assert sorted(chain(*data.account.lines.values())) == list(range(1, lines + 1)), seed
    assert all("could mean" in refusal for refusal in refusals)
    assert 0 < len(refusals) < 40


@pytest.mark.parametrize("batch", range(2))
def test_without_x_a_column_of_times_or_lists_does_not_settle_the_mark(batch, tmp_path):
    path, refusals = tmp_path / "table.csv", 0
    for seed in range(150 * batch, 150 * (batch + 1)):
        rng = random.Random(seed)
        decimal, thousands, money = rng.choice(LOCALES[:2])
        prices = [rng.randint(100, 999), *(rng.randint(1000, 400_000) for _ in range(rng.randint(3, 25)))]
        # These show the wrong mark: in every row, or in one alone.
        others = [f"{rng.randint(1, 9)}{thousands}{rng.choice(['15', '30'])}" for _ in prices]
        if alone := rng.random() < 0.5:
            others[1:] = [str(rng.randint(1, 9)) for _ in prices[1:]]
        form, usual = rng.choice(["{}", money]), "," if decimal == "." else ";"
        with path.open("w", encoding="utf-8", newline="") as file:
            cells = [form.format(f"{price:,}".replace(",", thousands)) for price in prices]
            writer = csv.writer(
                file, delimiter=rng.choice([usual, "\t"]) if alone or decimal == "," else usual
            )
            writer.writerows([("other", "price"), *zip(others, cells, strict=True)])
        try:
            assert load_csv(path, y="price").y.tolist() == prices, seed
        except ValueError as error:
            refusals += 1
            assert "could mean" in str(error), seed  # noqa: PT017
    assert 0 < refusals < 150
