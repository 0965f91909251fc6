"""Small changes to the source of a right answer, to prove that an exercise's cases catch them."""

import ast
import copy
import warnings

import numpy as np

from labutils.exercises.calls import call

SWAPS = {
    **{ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Pow: [ast.Mult]},
    **{ast.Div: [ast.Mult, ast.FloorDiv], ast.MatMult: [ast.Mult], ast.USub: [ast.UAdd]},
    **{ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq, ast.Lt, ast.Gt], ast.NotIn: [ast.In]},
    **{ast.Lt: [ast.GtE], ast.Gt: [ast.LtE], ast.LtE: [ast.Gt], ast.GtE: [ast.Lt]},
}
TWINS = {"mean": ["sum", "median"], "sum": ["mean"], "std": ["var"], "ones": ["zeros"], "zeros": ["ones"]}
TWINS |= {"min": ["max"], "max": ["min"], "argmin": ["argmax"], "maximum": ["minimum"]}


def variants(node):
    """The source of each small change to this one expression."""
    code = ast.unparse(node)
    if isinstance(node, ast.BinOp):
        yield from (
            ast.unparse(ast.BinOp(node.left, op(), node.right)) for op in SWAPS.get(type(node.op), [])
        )
        yield from map(ast.unparse, (node.left, node.right))
    elif isinstance(node, ast.UnaryOp):
        yield ast.unparse(node.operand)
    elif isinstance(node, ast.Compare):
        for op in SWAPS.get(type(node.ops[0]), []):
            yield ast.unparse(ast.Compare(node.left, [op()], node.comparators))
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from (f"{code} + 1", f"{code} - 1")
    elif isinstance(node, ast.Attribute):
        yield from (f"({ast.unparse(node.value)}).{twin}" for twin in TWINS.get(node.attr, []))
    elif isinstance(node, ast.Name):
        yield from TWINS.get(code, [])
        yield from (f"abs({code})", f"{code}[1:]", f"{code}[:-1]", f"{code}[::-1]", f"np.sort({code})")
    elif code.startswith("range("):
        yield from (f"{code}[1:]", f"{code}[:-1]", f"range({code}.start, {code}.stop + 1)")


class BoundedLoops(ast.NodeTransformer):
    """A mutant of a `while` loop might never end, so each becomes a `for` loop."""

    def visit_While(self, node):
        (loop,) = ast.parse(f"for _ in range(10_000):\n if not ({ast.unparse(node.test)}): break").body
        loop.body += self.generic_visit(node).body
        return loop


def expressions(tree):
    """Those that are read in the bodies of the functions."""
    statements = [line for node in tree.body if isinstance(node, ast.FunctionDef) for line in node.body]
    nodes = [node for line in statements for node in ast.walk(line) if isinstance(node, ast.expr)]
    return [node for node in nodes if not isinstance(getattr(node, "ctx", None), ast.Store)]


def edited_sources(source):
    tree = ast.parse(source)
    for position, node in enumerate(expressions(tree)):
        for variant in variants(node):
            target = expressions(mutant := ast.parse(source))[position]
            # `unparse` writes a name out as it is, so a name can stand in for any expression.
            target.__class__, target.id, target.ctx = ast.Name, f"({variant})", ast.Load()
            yield ast.unparse(BoundedLoops().visit(mutant))


def mutants(exercise, source, function_name, namespace):
    """Each mutant's description, and the mutant."""

    def define(text):
        exec(text, scope := dict(namespace, np=np))
        return scope[function_name]

    for text in edited_sources(source):
        yield text, define(text)
    answer = define(source)
    for case in exercise.cases:
        yield "a constant result", lambda *arguments, case=case: answer(*copy.deepcopy(case))
        for k, name in enumerate(exercise.arguments):
            yield f"{name} fixed", lambda *given, k=k, case=case: answer(*given[:k], case[k], *given[k + 1 :])
    for k, name in enumerate(exercise.arguments):
        yield (
            f"{name} ignored",
            lambda *given, k=k: answer(*given[:k], np.ones_like(given[k]), *given[k + 1 :]),
        )


def survivors(exercise, source, function_name, namespace, seed=0):
    """The mutants that pass on this seed's cases, though they go wrong on ten times as many others."""

    def judge(cases):
        count, solutions = len(exercise.returns), (exercise.solution, *exercise.also_right)
        keys = [[call(solution, case, count) for case in cases] for solution in solutions]
        return lambda answer: any(all(call(answer, r.case, count).equals(r) for r in key) for key in keys)

    own = judge(exercise.draw_cases(seed))
    oracle = judge([case for other in range(1000, 1010) for case in exercise.draw_cases(other)])
    tried = list(mutants(exercise, source, function_name, namespace))
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        passing = [(text, mutant) for text, mutant in tried if own(mutant)]
        assert len(passing) < len(tried) - 5
        return [text for text, mutant in passing if not oracle(mutant)]
