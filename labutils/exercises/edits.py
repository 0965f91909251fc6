"""The small edits that undo a slip: another operator, name or bracket, or a line moved or added."""

import ast
import re
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import combinations

OPERATORS = ["+ -", "* / @", "+ *", "// /", "< <= > >=", "== !="]
TWINS = ["mean sum median", "std var", "min max argmin argmax", "minimum maximum", "zeros ones"]
TWINS += ["sort argsort", "log log2 log10 exp", "sqrt square abs", "max maximum np.maximum"]
TWINS += ["round int np.ceil", "floor ceil"]
WRAPPERS = ["-{}", "{} ** 2", "{}.T", "{}.copy()", "{}.astype(float)", "{} + 1", "{} - 1", "2 * {}", "{} / 2"]
WRAPPERS += ["1 / {}", "1 - {}", *(f"np.{name}({{}})" for name in ("abs", "sqrt", "sum", "mean", "exp"))]
WRAPPERS += ["int({})", "sorted({})", "np.array({})", "sigmoid({})", "{}[::-1]", "{}[:, None]"]
SIZE = re.compile(r"len\(\w+\)|\w+\.shape\[.\]")


def rewrites(node: ast.expr) -> Iterator[object]:
    """The expression with a part dropped, swapped or bracketed otherwise, as a node or as text."""
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right, ast.BinOp(right, op, left), *_other_operators(left, op, right))
            yield from (*_into_left(left, op, right), *_into_right(left, op, right))
            match left, right:
                case ast.BinOp(a, ast.Pow(), power), ast.BinOp(b, ast.Pow(), _):  # a² − b² for (a − b)²
                    yield ast.BinOp(ast.BinOp(a, op, b), ast.Pow(), power)
                case ast.BinOp(a, ast.Sub(), b), ast.Constant(2) if isinstance(op, ast.Pow):
                    yield f"{_code(a)} ** 2 - {_code(b)} ** 2"
                case ast.BinOp(a, sign, ast.BinOp(b, ast.Div(), c)), _:  # a fraction with no brackets
                    yield ast.BinOp(ast.BinOp(a, sign, b), ast.Div(), ast.BinOp(c, op, right))
                case ast.Call(_, [inner]), ast.Constant(1):  # int(a) + 1 for rounding up
                    yield f"int(np.ceil({ast.unparse(inner)}))"
                case _, ast.Constant(2):  # ^ 2 or * 2 for ** 2
                    yield from (ast.BinOp(left, ast.Pow(), right), f"np.sqrt({_code(left)})")
        case ast.Compare(left, [comparison], [right]):
            yield from _other_operators(left, comparison, right)
        case ast.UnaryOp(_, inner):
            yield inner
        case ast.Subscript(inner, index):
            forms = ("", ".copy()", "[:{}]", "[:, {}]", "[-{}:]")
            yield from (_code(inner) + form.format(ast.unparse(index)) for form in forms)
        case ast.Attribute(owner, name):
            yield from (*(f"{_code(owner)}.{twin}" for twin in _twins(name, TWINS)), owner)
        case ast.Name(name):
            yield from (*_twins(name, TWINS), f"{name}.copy()", f"{name} - 1", f"np.unique({name})")
        case ast.Constant(int() | float() as number):
            yield from map(str, ("np.inf", 0, number - 1, number + 1))
        case ast.List(items) | ast.Tuple(items):
            yield type(node)(items[::-1])
        case ast.Call(ast.Attribute(owner, "append"), [item]):  # which returns None
            yield f"{_code(owner)} + [{ast.unparse(item)}]"
        case ast.Call(function, arguments, keywords):
            yield f"{ast.unparse(node)[:-1]}, dtype=float)"
            yield from (*arguments[:2], getattr(function, "value", function))
            given = [*map(ast.unparse, [*arguments, *keywords])]
            lists = [*combinations(given, max(len(given) - 1, 0))]
            lists += [(*given[:k], given[k + 1], given[k], *given[k + 2 :]) for k in range(len(given) - 1)]
            lists += [(*given, "axis=0"), (*given, "axis=1")]
            yield from (f"{ast.unparse(function)}({', '.join(each)})" for each in lists)
            for argument in arguments[:1]:
                yield ast.BinOp(function, ast.Mult(), argument)
                if isinstance(argument, ast.BinOp):
                    yield ast.BinOp(
                        ast.Call(function, [argument.left], keywords), argument.op, argument.right
                    )


def renamings(node: ast.expr, names: Sequence[str], numbers: Sequence[str]) -> Iterator[str]:
    """Another variable in place of this one or of a number, or one more argument in a call."""
    if isinstance(node, ast.Name) and node.id in names:
        yield from (*names, *numbers)
    elif isinstance(node, ast.Constant) or SIZE.fullmatch(ast.unparse(node)):
        yield from numbers
    elif isinstance(node, ast.Call) and node.args:
        for number in numbers:
            yield from (f"{ast.unparse(node)[:-1]}, {number})", f"{_code(node.args[0])} / {number}")


def additions(node: ast.expr, wrappers: Sequence[str]) -> Iterator[str]:
    """The expression with a missing function, factor or term, but none that only cancels a part of it."""
    code = ast.unparse(node)
    if isinstance(node, ast.Compare) or re.fullmatch(r"np(\.\w+)*|len|range", code):
        return
    cancelling = {f"{{}} / {code}", *(f"{{}} * {divisor}" for divisor in re.findall(r"/ (\w+)", code))}
    for wrapper in wrappers:
        if wrapper not in cancelling and (isinstance(node, ast.Name) or not re.match(r"{}\[\w", wrapper)):
            yield wrapper.format(f"({code})")


def rearrangements(
    block: list[ast.stmt], names: Sequence[str]
) -> Iterator[tuple[ast.stmt, str, list[ast.stmt]]]:
    """A line, what to do with it, and the block that results."""
    aliases = [line for line in block if re.fullmatch(r"\w+ = [a-zA-Z]\w*", ast.unparse(line))]
    if aliases[1:]:
        copied = [
            ast.parse(f"{ast.unparse(line)}.copy()").body[0] if line in aliases else line for line in block
        ]
        yield aliases[0], "`=` makes no copy, so add `.copy()` to it and to the lines like it", copied
    for k, line in enumerate(block):
        before, after = block[:k], block[k + 1 :]
        forms, extras = [], []
        match line:
            case ast.Assign([ast.Tuple(targets)], value):
                forms = [f"{', '.join(map(ast.unparse, targets[::-1]))} = {ast.unparse(value)}"]
            case ast.Assign([_, _] as targets, value):
                forms = ["; ".join(f"{ast.unparse(target)} = {ast.unparse(value)}" for target in targets)]
            case ast.Assign([target], value) | ast.AugAssign(target, _, value):
                forms = [f"{ast.unparse(target)} {sign} {ast.unparse(value)}" for sign in ("=", "+=", "-=")]
                forms += [ast.unparse(target).join(["", " = ", f" - {ast.unparse(value)}"])]
            case ast.If(ast.Compare(ast.expr() as new, _, [ast.Name(record)])):
                extras = [f"{record} = {ast.unparse(new)}"]
            case ast.For() | ast.While():  # a count that is never raised, or a value never brought up to date
                counter = getattr(getattr(line, "target", None), "id", None)
                extras = [f"{name} += 1" for name in names if name != counter]
                extras += [ast.unparse(each) for each in before if isinstance(each, ast.Assign)]
        yield from ((line, f"write `{code}`", [*before, *ast.parse(code).body, *after]) for code in forms)
        if isinstance(line, ast.For | ast.While | ast.If):
            place, body = "the `if`" if isinstance(line, ast.If) else "the loop", line.body
            yield body[-1], f"move it to after {place}", [*before, _with(line, body[:-1]), body[-1], *after]
            yield body[0], f"move it to before {place}", [*before, body[0], _with(line, body[1:]), *after]
            if before:
                grown = _with(line, before[-1:] + body)
                yield before[-1], f"move it into {place}", [*before[:-1], grown, *after]
            if after:
                grown = _with(line, body + after[:1])
                yield after[0], f"indent it into {place}", [*before, grown, *after[1:]]
            for code in extras:
                grown = _with(line, body + ast.parse(code).body)
                yield line, f"add `{code}` as the last line inside it", [*before, grown, *after]
        yield line, "delete it", [*before, *after]
        if after:
            yield line, "swap it with the next statement", [*before, after[0], line, *after[1:]]


def _into_left(left: ast.expr, op: ast.operator, right: ast.expr) -> Iterator[ast.expr]:
    """Brackets that tie `right` to the end of `left`: a / b * c to a / (b * c), or f(a) + b to f(a + b)."""
    if isinstance(left, ast.BinOp):
        for end in (ast.BinOp(left.right, op, right), *_into_left(left.right, op, right)):
            yield ast.BinOp(left.left, left.op, end)
    elif isinstance(left, ast.Call) and left.args:
        yield ast.Call(left.func, [ast.BinOp(left.args[0], op, right), *left.args[1:]], left.keywords)


def _into_right(left: ast.expr, op: ast.operator, right: ast.expr) -> Iterator[ast.expr]:
    if isinstance(right, ast.BinOp):
        for start in (ast.BinOp(left, op, right.left), *_into_right(left, op, right.left)):
            yield ast.BinOp(start, right.op, right.right)
    elif isinstance(right, ast.Call) and right.args:
        yield ast.Call(right.func, [ast.BinOp(left, op, right.args[0]), *right.args[1:]], right.keywords)


def _other_operators(left: ast.expr, op: ast.operator | ast.cmpop, right: ast.expr) -> list[str]:
    a = ast.Name("a")
    sample = ast.BinOp(a, op, a) if isinstance(op, ast.operator) else ast.Compare(a, [op], [a])
    return [
        f"{_code(left)} {sign} {_code(right)}" for sign in _twins(ast.unparse(sample).split()[1], OPERATORS)
    ]


def _with(statement: ast.For | ast.While | ast.If, body: list[ast.stmt]) -> ast.stmt:
    (statement := copy(statement)).body = body
    return statement


def _code(node: ast.expr) -> str:
    return f"({ast.unparse(node)})"


def _twins(word: str, families: list[str]) -> list[str]:
    return [twin for family in families if word in family.split() for twin in family.split() if twin != word]
