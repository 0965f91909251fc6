"""How the caller wrote a widget's call, so that copied code can take its place."""

import ast
import inspect
import linecache
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from types import FrameType
from typing import Any


class CallSite:
    """The call that `caller` is making now. Its source is used where that is at hand."""

    def __init__(self, caller: FrameType) -> None:
        self._variables = caller.f_globals | dict(caller.f_locals)
        self._call: ast.Call | None = None
        self._targets: list[ast.expr] = []
        at = inspect.getframeinfo(caller, context=0).positions
        place = at and (at.end_lineno, at.end_col_offset)
        with suppress(SyntaxError):
            nodes = list(ast.walk(ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))))
            for node in nodes:
                if isinstance(node, ast.Call) and (node.end_lineno, node.end_col_offset) == place:
                    self._call = node
            for node in nodes:
                if isinstance(node, ast.Assign | ast.AnnAssign) and self._call and node.value is self._call:
                    self._targets = node.targets if isinstance(node, ast.Assign) else [node.target]

    def opening(self, function: str) -> str:
        """All that comes before the bracket, such as `ofit = lab.overfit_example`."""
        called = ast.unparse(self._call.func) if self._call else function
        # Anything else, such as a partial, may add arguments of its own.
        direct = getattr(self._variables.get(called), "__name__", called.rpartition(".")[2]) == function
        return " = ".join([*map(ast.unparse, self._targets), called if direct else function])

    def own_names(self, arguments: Mapping[str, Any]) -> dict[str, str]:
        """By keyword, the text of each argument that is more than a word or a number."""
        written: dict[str | None, ast.expr] = {}
        if self._call:  # `arguments` are in the order of the signature
            in_order = takewhile(lambda given: not isinstance(given, ast.Starred), self._call.args)
            written.update(zip(arguments, in_order, strict=False))
            written.update({given.arg: given.value for given in self._call.keywords})
        return dict(reversed(list(self._names(arguments, written))))  # so that the first of a keyword wins

    def _names(self, arguments: Mapping[str, Any], written: Mapping[Any, Any]) -> Iterator[tuple[str, str]]:
        for keyword, value in arguments.items():
            node = written.get(keyword)
            if isinstance(value, list) and all(isinstance(part, dict) for part in value):  # of more arguments
                for k, part in enumerate(value):
                    yield from self._names(part, _entries(node, k))
            elif not isinstance(value, str | int | float | None):
                yield keyword, ast.unparse(node) if node else self._variable_for(value) or keyword

    def _variable_for(self, value: object) -> str | None:
        names = {id(held): name for name, held in self._variables.items() if name[0] != "_"}
        if id(value) not in names and isinstance(value, tuple | list) and all(id(v) in names for v in value):
            return f"({', '.join(names[id(part)] for part in value)})"
        return names.get(id(value))


def _entries(listed: ast.expr | None, k: int) -> dict[Any, ast.expr]:
    """Those of the k-th dictionary in a list, if both are written out."""
    if isinstance(listed, ast.List) and listed.elts[k:] and isinstance(node := listed.elts[k], ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return {key.value: value for key, value in pairs if isinstance(key, ast.Constant)}
    return {}
