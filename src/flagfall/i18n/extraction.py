"""Babel's extraction method for our Python, named in babel.cfg. Babel's own misses `msg(.., x=f(msg(..)))`."""

import ast
from collections.abc import Iterator
from typing import IO

PATTERNS = {"msg": (0,), "plural": (0, 1), "many": (0, 0)}
"""Which arguments of each function are the singular and the plural."""


def message_calls(tree: ast.AST) -> Iterator[tuple[ast.Call, tuple[str, ...]]]:
    """Each call that makes a message, and its patterns. Raises ValueError for a pattern that is not a literal."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in PATTERNS:
            yield node, tuple(ast.literal_eval(node.args[index]) for index in PATTERNS[node.func.id])


def extract(
    file: IO[bytes], *_keywords_and_tags: object, **_options: object
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    for call, patterns in message_calls(ast.parse(file.read())):
        yield call.lineno, "ngettext" if patterns[1:] else "gettext", patterns, []
