"""Read and rewrite the Python in a lesson's cells."""

import ast
import re
from textwrap import dedent, indent

STUB = "...  # your code here"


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


def functions_defined(code: str) -> set[str]:
    """By pattern, since a learner's cell may hold magics, or not parse at all."""
    return set(re.findall(r"(?m)^def (\w+)", code))


def label_of(exercise: str) -> str:
    """nbgrader's id for an exercise or a question."""
    return re.sub(r"\W", "_", exercise, flags=re.ASCII)


def letter_function(label: str, body: str) -> str:
    """In an assignment, a question is answered by a function, which its test calls."""
    return f"def answer_{label}():\n{indent(body, '    ')}"


def with_letter_returned(code: str, label: str) -> str:
    """The code, and if it checks a letter for this question as a lesson does, the function that gives it."""
    letters = re.findall(rf"""(?m)^check\(\s*["']?{label}["']?\s*,\s*(["'].*?["'])""", code)
    return f"{code}\n\n{letter_function(label, f'return {letters[-1]}')}" if letters else code
