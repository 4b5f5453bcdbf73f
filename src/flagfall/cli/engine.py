"""`flagfall engine`."""

from flagfall.cli.answers import input_lines, tolerate_any_text
from flagfall.live.blas import limit_to_one_thread


def engine() -> None:
    """Run a house player as a UCI engine, for chess programs."""
    limit_to_one_thread()

    from flagfall.cli.uci import Session

    tolerate_any_text()
    session = Session()
    for line in input_lines():
        words = line.split()
        if words[:1] == ["quit"]:
            return
        if replies := session.hear(words):
            print("\n".join(replies), flush=True)
