"""Runs in Pyodide while the site is built, and compiles the modules that every page would have to."""

import importlib.util
import marshal
import sys
from pathlib import Path

UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # a header, by PEP 552
A_PAGES_WORK = """
from labutils import *
check("linear_cost", compute_cost_linear_reg)
overfit_example(True, kind="classification", data="penguins"), descent_example(), variance_example()
cars = load_csv(data_path("cars"), y=0)
plots.inputs(cars)
"""

executed = {}
"""Each module's code as it was imported, which saves compiling it again."""


def keep_code(event, arguments):
    if event == "exec":
        executed.setdefault(arguments[0].co_filename, arguments[0])


sys.addaudithook(keep_code)
sys.dont_write_bytecode = True
sys.path.append("/packages")
session = importlib.import_module("website.worker.session").Session()
if errors := [out for out in session.run("", A_PAGES_WORK, {})["outputs"] if out["type"] == "error"]:
    raise RuntimeError(f"labutils does not run in Pyodide: {errors[0]['text']}")

ours = {str(path): path.read_bytes() for path in Path("/packages/labutils").rglob("*.py")}
specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
imported = {spec.origin: spec for spec in specs if spec and spec.has_location and spec.origin.endswith(".py")}
for origin in ours | imported:
    name = origin.removeprefix("/packages/").split(".zip/")[-1]
    source = ours[origin] if origin in ours else imported[origin].loader.get_data(origin)
    code = executed.get(origin) or compile(source, origin, "exec", dont_inherit=True)
    # The package keeps its source, for learners to read. The others' bytecode takes the source's place.
    path = Path("/compiled", importlib.util.cache_from_source(name) if origin in ours else f"{name}c")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(UNCHECKED + marshal.dumps(code))
