"""python -m tools.style [PATH...]: the rules of plain code that ruff does not have."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

_ROOT = Path(__file__).parents[1]
_FOLDERS = ("engine", "firmware", "hardware", "vision", "tests", "tools")
_SEQUENCES = (ast.List, ast.Tuple, ast.JoinedStr)
_FORMATTER_OFF = ("# fmt: " + "skip", "# fmt: " + "off")


def _assigns_several(node: ast.AST) -> bool:
    """Whether this is `a, b = x, y`. A swap cannot be written any other way, and is allowed."""
    if not isinstance(node, ast.Assign) or not isinstance(node.value, ast.Tuple):
        return False
    target = node.targets[0]
    if not isinstance(target, ast.Tuple):
        return False
    names = sorted(ast.unparse(part) for part in target.elts)
    values = sorted(ast.unparse(part) for part in node.value.elts)
    return names != values


def _is_flag(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func) in ("bool", "isinstance", "any", "all")
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.op, ast.Not)
    return isinstance(node, ast.Compare | ast.BoolOp)


def _repeats_by_a_flag(node: ast.AST) -> bool:
    """Whether this is `"text" * flag` or `[item] * flag`, where an `if` is meant."""
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.Mult):
        return False
    is_text = isinstance(node.left, ast.Constant) and isinstance(node.left.value, str)
    return (is_text or isinstance(node.left, _SEQUENCES)) and _is_flag(node.right)


def complaints(source: str) -> Iterator[tuple[int, str]]:
    """Each line of the source that breaks a rule, and what to do about it."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.stmt) and _assigns_several(node):
            yield node.lineno, "assign one name a line"
        if isinstance(node, ast.expr) and _repeats_by_a_flag(node):
            yield node.lineno, "use an if, not multiplication by a flag"
    for number, line in enumerate(source.splitlines(), 1):
        if line.endswith(_FORMATTER_OFF):
            yield number, "let the formatter lay this out"


def main(arguments: list[str]) -> int:
    roots = [Path(argument) for argument in arguments] or [_ROOT / name for name in _FOLDERS]
    status = 0
    for root in roots:
        for path in [root] if root.is_file() else sorted(root.rglob("*.py")):
            for number, cure in sorted(complaints(path.read_text(encoding="utf-8"))):
                print(f"{path}:{number}: {cure}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
