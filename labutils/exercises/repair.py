"""Search for the small edits to the learner's own code that make it right.

Edits are offered only after the edited function has passed.
"""

import ast
import re
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from functools import partial
from numbers import Real
from operator import setitem
from time import process_time
from typing import Any, TypeAlias

import numpy as np

from labutils.costs import sigmoid
from labutils.exercises import edits
from labutils.exercises.calls import Outcome, Pairs, call
from labutils.exercises.exercise import Case, Exercise, Function
from labutils.exercises.own_code import in_exercise_order, names_read, parse_if_harmless, time_limited

MOST_SECONDS = 1
IDLE_LINE = re.compile(r"(?m)^ *(\S+) (= \1|[-+]= 0|[*/]= 1)$")  # a deletion in disguise
Advice: TypeAlias = Callable[[], str]


def find_repair(exercise: Exercise, function: Function, pairs: Pairs) -> list[str]:
    """One edit, or else a few that each put more results right. Nothing, if none is found in time."""
    if (source := parse_if_harmless(function)) is None:
        return []
    scope: dict[str, Any] = {
        name: copy(v) if isinstance(v, np.ndarray | list) else v for name, v in names_read(function).items()
    }
    scope |= {"np": np, "sigmoid": sigmoid, "__name__": function.__module__}

    def faults(tree: ast.Module, rights: list[Outcome]) -> set[tuple[Outcome, int]]:
        exec(compile(tree, "<edited>", "exec"), scope)
        edited = scope[function.__name__]
        answer = time_limited(in_exercise_order(edited, exercise.arguments) or edited, function.__module__)
        return _faults([(call(answer, right.case, len(exercise.returns)), right) for right in rights])

    rights, deadline = [right for _, right in pairs], process_time() + MOST_SECONDS
    starts: list[tuple[ast.Module, set[tuple[Outcome, int]], list[str]]] = [(source, _faults(pairs), [])]
    for tree, left, done in starts:
        # Most edits are ruled out on two failing cases. In one a number is 0, which may hide a second slip.
        failing = [right for right in rights if any(each is right for each, _ in left)]
        with_zero = [right for right in failing if any(v == 0 for v in right.case if isinstance(v, Real))]
        trial = list({*failing[:1], *with_zero[:1]})
        for advice in _apply_each_edit(tree, rights[0].case):
            if process_time() > deadline:
                return []
            with suppress(Exception), np.errstate(divide="raise", invalid="raise"):  # most make nonsense
                better = faults(tree, trial) < {fault for fault in left if fault[0] in trial}
                if better and not IDLE_LINE.search(ast.unparse(tree)):
                    if not (remaining := faults(tree, rights)):
                        count = f"{len(done) + 1} changes make" if done else "One change makes"
                        return [" ".join([f"{count} it pass.", *done, advice()])]
                    if remaining < left and all(remaining != start[1] for start in starts):
                        starts.append((deepcopy(tree), remaining, [*done, advice()]))
    return []


def _faults(pairs: Pairs) -> set[tuple[Outcome, int]]:
    """Each result that is wrong, as the solution's call and the result's position."""
    return {
        (right, k)
        for got, right in pairs
        for k in range(len(right.values))
        if len(got.values) != len(right.values)
        or not (mine := got.part(k)).equals(right.part(k))
        or mine.shapes != [right.shapes[k]]
        or got.modified
    }


def _apply_each_edit(tree: ast.Module, case: Case) -> Iterator[Advice]:
    """Make each edit in place, likeliest first, and undo it after yielding what puts it in words."""
    nodes = list(ast.walk(tree))
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    assigned = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    names, arguments = list(dict.fromkeys(parameters + assigned)), dict(zip(parameters, case, strict=False))
    numbers = [name for name in names if name in ("m", "n") or isinstance(arguments.get(name), Real)]
    numbers += [f"len({name})" for name, value in reversed(arguments.items()) if np.ndim(value)]
    numbers += [f"({name}.max() + 1)" for name, v in arguments.items() if getattr(v, "dtype", "") == "int64"]

    # Whole lines come first, or a stray line would be cancelled by a change to another.
    for block in [node.body for node in nodes[1:] if isinstance(node, ast.stmt) and hasattr(node, "body")]:
        original = block[:]
        for line, action, block[:] in edits.rearrangements(original, names):
            code = ast.unparse(line).splitlines()[0].rstrip(":")
            yield partial("Line {} is `{}`: {}.".format, line.lineno, code, action)
        block[:] = original
    yield from _replace_expressions(tree, edits.rewrites)
    yield from _replace_expressions(tree, partial(edits.renamings, names=names, numbers=numbers))
    # `m = 2 * len(y)` may pass, but it makes the name lie.
    values = [node.value for node in nodes if isinstance(node, ast.Assign)]
    sizes = [value for value in values if edits.SIZE.fullmatch(ast.unparse(value))]
    indexed = [f"{{}}[{name}]" for name in dict.fromkeys(assigned)]
    terms = [[f"{{}} {sign} {term}" for sign in "*/+-"] for term in dict.fromkeys(numbers + names)]
    for wrappers in (edits.WRAPPERS, indexed, *terms):
        yield from _replace_expressions(tree, partial(edits.additions, wrappers=wrappers), sizes)


def _replace_expressions(
    tree: ast.AST, variants: Function, spared: Container[ast.expr] = ()
) -> Iterator[Advice]:
    for node, quoted, put in list(_expressions(tree, tree, "")):
        if node in spared or any(getattr(inner, "edited", False) for inner in ast.walk(node)):
            continue  # an edit of an edit is no advice
        old = ast.unparse(quoted)
        for code in [ast.unparse(new) if isinstance(new, ast.AST) else str(new) for new in variants(node)]:
            with suppress(SyntaxError):
                put(new := ast.increment_lineno(ast.parse(code, mode="eval").body, node.lineno - 1))
                for inner in ast.walk(new):
                    vars(inner)["edited"] = isinstance(inner, ast.expr)
                yield partial(_reworded, node.lineno, new if quoted is node else quoted, old)
        put(node)


def _reworded(line: int, new: ast.AST, old: str) -> str:
    return f"On line {line}, write `{ast.unparse(new).strip()}` in place of `{old.strip()}`."


def _expressions(
    parent: ast.AST, context: ast.AST, line: str
) -> Iterator[tuple[ast.expr, ast.AST, Function]]:
    """Each expression that is read, the least code that locates it, and a function that replaces it."""
    for field, value in ast.iter_fields(parent):
        for k, node in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(node, ast.AST) and not isinstance(node, ast.arguments | ast.JoinedStr):
                code = ast.unparse(node)
                vague = len(code) < 4 or line.count(code) > 1
                quoted = context if vague and re.fullmatch(".{,70}", ast.unparse(context)) else node
                if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store):
                    holder, key = (value, k) if isinstance(value, list) else (vars(parent), field)
                    yield node, quoted, partial(setitem, holder, key)
                yield from _expressions(
                    node, quoted, code.splitlines()[0] if isinstance(node, ast.stmt) else line
                )
