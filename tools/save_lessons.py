"""Re-execute the given notebooks and save them in their committed form."""

import sys
import time
from pathlib import Path

import nbformat

from tools.execute_lesson import run_lesson

for path in map(Path, sys.argv[1:]):
    start = time.perf_counter()
    nbformat.write(run_lesson(path), path)
    print(f"{path}: {time.perf_counter() - start:.1f} s")
