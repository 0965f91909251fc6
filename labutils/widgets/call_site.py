"""How a caller wrote an argument, so that generated code can refer to the same data."""

import ast
import inspect
import linecache
from contextlib import suppress
from types import FrameType


def as_written(keyword: str, value: object, caller: FrameType) -> str:
    """The argument's own text or, where the source is not at hand, the variables that hold it."""
    end = inspect.getframeinfo(caller, context=0).positions
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))):
            if (
                isinstance(node, ast.Call)
                and end
                and (node.end_lineno, node.end_col_offset) == (end.end_lineno, end.end_col_offset)
            ):
                for given in node.keywords:
                    if given.arg == keyword:
                        return ast.unparse(given.value)

    names = {
        id(held): name for name, held in (caller.f_globals | dict(caller.f_locals)).items() if name[0] != "_"
    }
    if (
        id(value) not in names
        and isinstance(value, tuple | list)
        and all(id(part) in names for part in value)
    ):
        return f"({', '.join(names[id(part)] for part in value)})"
    return names.get(id(value), keyword)
