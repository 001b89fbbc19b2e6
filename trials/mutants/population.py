"""Every small change that could be made to a rule set's functions, and a seeded draw from them.

Figures in `tables.toml`, declarations outside functions, and strings are never changed.
"""

import ast
from collections import Counter, defaultdict
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

RULES = Path("src/fiefdom/rules")

# Modules and packages for which the rules give no right answer.
LEFT_OUT = {
    "stewards' heuristics": "steward appraisal manoeuvre tactician sites",
    "wording and layout": "appendix chart drawing herold log particulars plans report sheet "
    "template words",
    "invented worlds": "generator geography lattice names placing rivers",
    "other programs' files": "mapped spreadsheets",
    "forecasts and simulations": "forecaster foresight study",
}
WORDING_METHODS = {"tell", "blocks"}

OPERATORS = {
    ast.Lt: ast.LtE,
    ast.Gt: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
    ast.Is: ast.IsNot,
    ast.Add: ast.Sub,
    ast.Mult: ast.FloorDiv,
    ast.And: ast.Or,
}
OPERATORS |= {new: old for old, new in OPERATORS.items()}
OPERATORS |= {ast.Div: ast.Mult, ast.Mod: ast.FloorDiv}
FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Mutant(NamedTuple):
    """`key` outlasts changes to other code, so a seed draws much the same sample next year."""

    key: str
    path: Path
    function: str
    module: ast.Module
    old: ast.AST
    new: ast.AST

    def __str__(self):
        old, new = (" ".join(ast.unparse(node).split()) for node in (self.old, self.new))
        return f"{self.path.relative_to(RULES)}:{self.old.lineno}: {old} => {new}"


def population(root, rule_set):
    left_out = {name for names in LEFT_OUT.values() for name in names.split()}
    for file in sorted((root / RULES / rule_set).rglob("*.py")):
        path = file.relative_to(root)
        if left_out.isdisjoint(path.with_suffix("").parts):
            module, seen = ast.parse(file.read_text("utf-8")), Counter()
            for function, old in _nodes(module):
                for new in _changes(old):
                    change = f"{path.as_posix()} {function} {ast.unparse(old)} {ast.unparse(new)}"
                    seen[change] += 1
                    key = _digest(f"{change} {seen[change]}")
                    yield Mutant(key, path, function, module, old, new)


def draw(mutants, seed, count):
    return sorted(mutants, key=lambda mutant: _digest(f"{seed} {mutant.key}"))[:count]


def plant(root, mutants):
    """Rewrites the files so that each mutant lies beside the true code, behind its switch."""
    by_file = defaultdict(list)
    for mutant in mutants:
        by_file[mutant.path].append(mutant)
    for path, here in by_file.items():
        module = _Planter(here).visit(here[0].module)
        module.body += ast.parse("from trials.mutants.switch import is_on as _is_on").body
        module.body.insert(_preamble(module), module.body.pop())
        (root / path).write_text(ast.unparse(module), "utf-8")


def _preamble(module):
    """How many statements must stay first: the docstring, and any import from `__future__`."""
    return 1 + sum(getattr(each, "module", "") == "__future__" for each in module.body)


class _Planter(ast.NodeTransformer):
    def __init__(self, mutants):
        self.mutants = mutants

    def visit(self, node):
        here = [(mutant, _comparison(mutant)) for mutant in self.mutants if mutant.old is node]
        planted = self.generic_visit(node)
        for mutant, differs in here:
            switch = ast.parse(f"_is_on({mutant.key!r}, {differs})", mode="eval").body
            if isinstance(node, ast.stmt):
                planted = ast.If(switch, [mutant.new], [planted])
            else:
                planted = ast.IfExp(switch, mutant.new, planted)
        return planted


def _comparison(mutant):
    """Code that tells whether it changes the value, if working that out twice can do no harm."""
    acts = ast.stmt | ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.comprehension
    for node in ast.walk(mutant.old):
        is_call = isinstance(node, ast.Call) and ast.unparse(node.func) != "len"
        if is_call or isinstance(node, acts):
            return None
    return f"lambda: ({ast.unparse(mutant.old)}) != ({ast.unparse(mutant.new)})"


def _digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def _nodes(node, function=None):
    """All that runs when a function is called, with the function's name."""
    if isinstance(node, ast.FunctionDef):
        for statement in node.body if node.name not in WORDING_METHODS else []:
            yield from _nodes(statement, node.name)
    elif not isinstance(node, ast.Assert | ast.pattern):
        if function:
            yield function, node
        for child in ast.iter_child_nodes(node):
            yield from _nodes(
                child, function or ("lambda" if isinstance(node, ast.Lambda) else None)
            )


def _changes(node):
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield _with(node, ops=[*ops[:at], OPERATORS[type(op)](), *ops[at + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield _with(node, op=OPERATORS[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield deepcopy(operand)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Call(func=ast.Name(id=name)) if name in FUNCTIONS:
            yield _with(node, func=ast.Name(FUNCTIONS[name]))
    if _can_be_dropped(node):
        yield ast.Pass()


def _can_be_dropped(node):
    """Not a binding or a result, whose loss would only crash and so be caught too easily."""
    match node:
        case ast.Expr(value=value):
            return not isinstance(value, ast.Constant)
        case ast.Assign(targets=targets):
            parts = (part for target in targets for part in ast.walk(target))
            return any(isinstance(part, ast.Attribute | ast.Subscript) for part in parts)
        case ast.Return(value=value):
            return value is None
    return isinstance(node, ast.AugAssign | ast.Raise | ast.Delete | ast.Break | ast.Continue)


def _with(node, **changes):
    changed = deepcopy(node)
    vars(changed).update(changes)
    return changed
