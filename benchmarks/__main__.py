import sys
from importlib import import_module

for name in sys.argv[1:] or (
    "maths",
    "selection",
    "network",
    "accuracy",
    "widgets",
    "site",
    "grading",
    "homework",
    "hub",
):
    import_module(f"benchmarks.{name}").main()
