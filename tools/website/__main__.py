import sys
from pathlib import Path

from tools.website import build

build(Path(sys.argv[1]))
print(f"Open {sys.argv[1]}/index.html, or copy the folder to any static host.")
