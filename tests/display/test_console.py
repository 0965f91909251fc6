import io

import pytest
from sklearn.linear_model import Ridge

import labutils as lab
from labutils.display.console import printable


def console(monkeypatch, encoding):
    monkeypatch.setattr("sys.stdout", stream := io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    return stream.buffer


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("utf-8", "λ = −3×10⁻¹², x₁² 日"),
        ("cp1252", "lambda = -3×10^-12, x1² ?"),
        ("ascii", "lambda = -3x10^-12, x1^2 ?"),
    ],
)
def test_only_what_the_console_lacks_is_spelled_out(monkeypatch, encoding, expected):
    console(monkeypatch, encoding)
    assert printable("λ = −3×10⁻¹², x₁² 日") == expected


@pytest.mark.parametrize("name", [name for name in dir(lab) if name.endswith("_example")])
@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_every_widget_prints_on_any_console(monkeypatch, name, encoding):
    written = console(monkeypatch, encoding)
    if name == "estimator_example":
        example, setting = lab.estimator_example(Ridge(), "alpha", [1e-6]), b"alpha = 10^-6"
    else:
        example, setting = getattr(lab, name)(lambda_=1e-6), b"lambda = 10^-6"
    print(example, [example])
    assert written.getvalue().count(setting) == 3
    assert b"?" not in written.getvalue()
