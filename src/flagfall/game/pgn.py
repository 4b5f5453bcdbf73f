"""A game as PGN, with clock times."""

from datetime import UTC, datetime

import chess
import chess.pgn

from flagfall.game.ending import Reason
from flagfall.game.record import Record
from flagfall.timing.notation import pgn_tag
from flagfall.timing.units import SECOND

TERMINATIONS = {
    Reason.FLAG: "time forfeit",
    Reason.NO_FIRST_MOVE: "abandoned",
    Reason.REMOVED: "adjudication",
    Reason.VOIDED: "unterminated",
    Reason.ABORTED: "unterminated",
    Reason.ABANDONED: "abandoned",
}
REMARKS = {Reason.DEAD_POSITION: "Dead position: neither side can checkmate."}


def to_pgn(record: Record, *, white: str, black: str, event: str) -> str:
    terms, ending = record.terms, record.ending
    began = datetime.fromtimestamp(terms.created_at / SECOND, UTC)
    game = chess.pgn.Game()
    game.headers.update(
        Event=event,
        Site="Flagfall",
        Date=f"{began:%Y.%m.%d}",
        Round="-",
        White=white,
        Black=black,
        Result=ending.result if ending else "*",
        GameId=terms.id,
        UTCDate=f"{began:%Y.%m.%d}",
        UTCTime=f"{began:%H:%M:%S}",
        WhiteElo=str(terms.white_rating),
        BlackElo=str(terms.black_rating),
        TimeControl=pgn_tag(terms.control),
        Termination=TERMINATIONS.get(ending.reason, "normal") if ending else "unterminated",
    )
    if record.change and not record.change.unrated:
        game.headers.update(WhiteRatingDiff=f"{record.change.white:+}", BlackRatingDiff=f"{record.change.black:+}")
    node: chess.pgn.GameNode = game
    for ply in record.plies:
        node = node.add_variation(chess.Move.from_uci(ply.uci))
        node.set_clock(ply.remaining_ms // SECOND)
    if ending and (remark := REMARKS.get(ending.reason, ending.explanation)):
        node.comments.append(remark)
    return game.accept(chess.pgn.StringExporter(columns=79))
