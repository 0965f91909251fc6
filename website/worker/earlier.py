"""Which statements of the earlier cells a cell needs. The rest may be slow, or need matplotlib."""

import ast
import dis
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

GROWING = {"append", "extend", "insert", "add", "update"}


@dataclass(frozen=True)
class Statement:
    code: CodeType
    reads: set[str]
    reads_when_called: set[str]
    """What its functions read, which later statements may define."""
    writes: set[str]
    replaces: set[str]
    """The names that it is sure to bind, so that what they meant before does not matter."""


def needed_by(source: str, earlier: Sequence[str]) -> list[CodeType]:
    """In their order in the lesson."""
    before = [
        each for position, cell in enumerate(earlier) for each in _statements(cell, cell_name(position))
    ]
    own = _statements(source, "")
    always = {"*"}
    if any("check" in statement.reads for statement in own):
        always.add("EXERCISES")  # to which a lesson may add its own
    while True:
        needed, wanted = [], set[str]()
        for statement in reversed(own):
            wanted = wanted - statement.replaces | statement.reads
        for statement in reversed(before):
            if statement.writes & (wanted | always):
                needed.append(statement)
                wanted = wanted - statement.replaces | statement.reads
        late = set().union(*(statement.reads_when_called for statement in needed))
        if late <= always:
            return [statement.code for statement in reversed(needed)]
        always |= late


def cell_name(position: int) -> str:
    return f"cell {position + 1}"


@lru_cache(200)
def _statements(source: str, name: str) -> list[Statement]:
    try:
        nodes = [part for node in ast.parse(source).body for part in _one_import_each(node)]
        codes = [compile(ast.Module([node], []), name, "exec") for node in nodes]
    except (SyntaxError, ValueError):  # an exercise that is half written defines nothing
        return []
    return [_describe(node, code) for node, code in zip(nodes, codes, strict=True)]


def _describe(node: ast.stmt, code: CodeType) -> Statement:
    reads, bound = _names(code, "LOAD_NAME", "LOAD_GLOBAL"), _names(code, "STORE_NAME")
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return Statement(code, reads, reads, bound, {node.name})
    if isinstance(node, ast.For):  # it sets its own variables before it reads them
        reads -= {name.id for name in ast.walk(node.target) if isinstance(name, ast.Name)}
    sure = isinstance(node, ast.Assign | ast.Import | ast.ImportFrom)
    return Statement(code, reads, set(), bound | _names_changed(node), bound if sure else set())


def _one_import_each(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for name in node.names:
            single = copy(node)
            single.names = [name]
            yield single
    else:
        yield node


def _names(code: CodeType, *operations: str) -> set[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    return names.union(
        *(_names(inner, *operations) for inner in code.co_consts if isinstance(inner, CodeType))
    )


def _names_changed(statement: ast.stmt) -> set[str]:
    """As `errors` is by `errors[k] = e` and by `errors.append(e)`."""
    if isinstance(statement, ast.ImportFrom):
        return {"*"} & {alias.name for alias in statement.names}
    return {
        node.value.id
        for node in ast.walk(statement)
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.value, ast.Name)
        if isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in GROWING
    }
