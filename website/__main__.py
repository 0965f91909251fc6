import argparse
from pathlib import Path

from labutils.course.notebook_file import CourseError
from website.build import build

parser = argparse.ArgumentParser(prog="python -m website", description="Build the web edition.")
parser.add_argument("folder", type=Path)
parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions and answers")
parser.add_argument(
    "--from",
    dest="source",
    type=Path,
    metavar="FOLDER",
    help="take this folder's lessons as they are saved (default: as last committed)",
)
options = parser.parse_args()
try:
    build(options.folder, solutions=not options.no_solutions, source=options.source)
except CourseError as error:
    parser.exit(1, f"{error}\n")
print(f"Copy it to any host, or try it: python3 -m http.server -b 127.0.0.1 -d {options.folder}")
