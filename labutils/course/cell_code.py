"""Read and rewrite the Python in a lesson's cells."""

import ast
import re
from symtable import SymbolTable, symtable
from textwrap import dedent, indent

from labutils.course.notebook_file import Cell, source


def split_check(code: str) -> tuple[str, ast.expr, ast.expr]:
    """The code before the call to `check` that ends an exercise's cell, and that call's two arguments."""
    match ast.parse(code).body:
        case [*_, ast.Expr(ast.Call(ast.Name("check"), [exercise, answer])) as last]:
            return "\n".join(code.split("\n")[: last.lineno - 1]).rstrip(), exercise, answer
    raise ValueError('a cell tagged `exercise` must end in check("name", answer)')


def with_solution(stub: str, name: str, solution: str) -> str:
    """The stub, with the solution in its function `name`, between nbgrader's markers."""
    function, lines = _function_in(stub, name), stub.split("\n")
    todo = function.body[1:] if ast.get_docstring(function) else function.body
    if function.body[0].lineno == function.lineno:
        raise ValueError(f"the body of {name} must start on a line of its own")
    end = function.end_lineno or 0
    start = todo[0].lineno - 1 if todo else end
    # Any scaffolding that the stub offers is kept for the learner, below the solution.
    scaffolded = any(isinstance(node, ast.Constant) and node.value is ... for node in ast.walk(function))
    rest = lines[start:] if scaffolded and len(todo) > 1 else lines[end:]
    region = f"### BEGIN SOLUTION\n{_as_body(solution, name) if solution else '...'}\n### END SOLUTION"
    return "\n".join([*lines[:start], indent(region, " " * function.body[0].col_offset), *rest])


def _as_body(solution: str, name: str) -> str:
    """The body of the function `name`, after whatever else the solution defines."""
    function, lines = _function_in(solution, name), solution.split("\n")
    helpers = "\n".join(lines[: function.lineno - 1] + lines[function.end_lineno :]).strip()
    body = dedent("\n".join(lines[function.body[0].lineno - 1 : function.end_lineno]))
    return f"{helpers}\n\n{body}".strip()


def _function_in(code: str, name: str) -> ast.FunctionDef:
    for statement in ast.parse(code).body:
        if isinstance(statement, ast.FunctionDef) and statement.name == name:
            return statement
    raise ValueError(f"the exercise and its solution must each define the function {name}")


def defines_an_exercise(code: str) -> bool:
    return bool(re.search(r"\b(Exercise|Question)\(", code))


def globals_read(code: str) -> set[str]:
    def read_in(table: SymbolTable) -> set[str]:
        own = {name.get_name() for name in table.get_symbols() if name.is_global() and name.is_referenced()}
        return own.union(*map(read_in, table.get_children()))

    return read_in(symtable(code, "cell", "exec"))


def cells_that_only_show(cells: list[Cell]) -> list[Cell]:
    """The code cells that import nothing, define no function, and set no name that such a cell reads."""
    needed: set[str] = set()
    showing = []
    for cell in reversed(cells):
        try:
            nodes = list(ast.walk(ast.parse(source(cell))))
        except SyntaxError:  # IPython's magics are not Python, and could need anything above them
            break
        assigned = {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
        defines = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
        if assigned & needed or any(isinstance(node, defines) for node in nodes):
            needed |= globals_read(source(cell))
        else:
            showing.append(cell)
    return showing
