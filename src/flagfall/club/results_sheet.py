"""An arena's standings, to take away."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from flagfall.arena.sheet import Outcome
from flagfall.bus.arenas import ArenaView
from flagfall.club.plain_text import csv_row
from flagfall.store.players import Player


@dataclass(frozen=True, slots=True)
class Line:
    place: int
    player: Player
    real_name: str
    points: int
    games: int
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True, slots=True)
class ResultsSheet:
    arena: ArenaView
    lines: list[Line]

    @property
    def has_real_names(self) -> bool:
        return any(line.real_name for line in self.lines)

    def csv(self) -> str:
        """It begins with a byte order mark, without which Excel misreads accents."""
        rows: list[list[object]] = [
            ["Place", "Name", "Points", "Games", "Won", "Drawn", "Lost", "Rating", "House player", "Real name"]
        ]
        for line in self.lines:
            player, scores = line.player, (line.points, line.games, line.won, line.drawn, line.lost)
            house = "yes" if player.is_house else "no"
            rows.append([line.place, player.name, *scores, player.rating.shown, house, line.real_name])
        return "\ufeff" + "".join(csv_row(row if self.has_real_names else row[:-1]) + "\r\n" for row in rows)


def results_sheet(arena: ArenaView, people: Mapping[str, Player], real_names: Mapping[str, str]) -> ResultsSheet:
    lines = []
    for standing in arena.standings:
        id, sheet = standing.player, standing.sheet
        count = Counter(mark.outcome for mark in sheet.marks)
        results = count[Outcome.WIN], count[Outcome.DRAW] + count[Outcome.QUICK_DRAW], count[Outcome.LOSS]
        lines.append(Line(standing.rank, people[id], real_names.get(id, ""), sheet.points, len(sheet.marks), *results))
    return ResultsSheet(arena, lines)
