"""Reading an uploaded file of puzzles. It stands apart so that its worker process need not load the web framework."""

from pathlib import Path

from flagfall.club.audit.source import Source
from flagfall.i18n import msg
from flagfall.rules.puzzles.lichess import ExistingPuzzles, Tally, new_puzzles
from flagfall.rules.puzzles.puzzle import Puzzle

MOST_LINES = 200_000


def read_upload(path: Path, existing: ExistingPuzzles) -> tuple[list[Puzzle], Tally]:
    source, tally = Source(str(path)), Tally()
    source.called = msg("That file")
    new = list(new_puzzles(source.blocks(), existing, tally, MOST_LINES))
    tally.stopped = tally.stopped or source.damage
    return new, tally
