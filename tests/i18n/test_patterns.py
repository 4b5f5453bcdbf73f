"""Every message in the source can be extracted, and can be formatted."""

import ast
from pathlib import Path
from string import Formatter

from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po

from flagfall.i18n.extraction import message_calls

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src/flagfall"


def placeholders(pattern):
    return {name for _, name, _, _ in Formatter().parse(pattern) if name is not None}


def test_babel_extracts_singulars_plurals_and_nested_patterns(tmp_path):
    folders = [str(SOURCE / "rules/verdict"), str(SOURCE / "web/groups")]
    options = ["--mapping", str(ROOT / "babel.cfg"), "--output", str(tmp_path / "messages.pot")]
    CommandLineInterface().run(["pybabel", "--quiet", "extract", *options, *folders])
    with (tmp_path / "messages.pot").open("rb") as file:
        found = {message.id for message in read_po(file)}
    assert {
        "The loss on time stands.",
        "a king",
        ("a pawn", "{count} pawns"),
        ("{side} has {count} kings",) * 2,
    } <= found


def test_each_pattern_is_a_literal_whose_placeholders_are_its_arguments():
    wrong, count = [], 0
    for path in SOURCE.rglob("*.py"):
        for call, patterns in message_calls(ast.parse(path.read_bytes())):
            count += 1
            given = {keyword.arg for keyword in call.keywords}
            # The reader of time controls adds `quoted`, and a singular may spell its count out.
            used = [placeholders(each) - ({"quoted"} if path.parent.name == "reading" else set()) for each in patterns]
            if used[-1] != given or used[0] | {"count"} != given | {"count"}:
                wrong.append(f"{path.relative_to(SOURCE)}:{call.lineno}")
    assert count > 500
    assert wrong == []
