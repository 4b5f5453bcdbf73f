import doctest
from pathlib import Path

import flagfall

MANUAL = Path(__file__).parents[2] / "docs/library.md"


def test_every_example_runs():
    result = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, MANUAL.read_text(encoding="utf-8").count(">>> "))


def test_every_public_name_has_an_example():
    examples = doctest.DocTestParser().get_examples(MANUAL.read_text(encoding="utf-8"))
    used = "".join(example.source for example in examples if "import" not in example.source)
    assert [name for name in flagfall.__all__ if name not in used] == []
