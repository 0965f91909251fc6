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
    "hub",
):
    import_module(f"benchmarks.{name}").main()
