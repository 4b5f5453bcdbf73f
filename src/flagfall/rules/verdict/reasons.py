"""The solver's findings in words for people."""

import chess

from flagfall.i18n import Message, all_of, many, msg, plural
from flagfall.rules.verdict.position import side_name

_LONGEST_FORCED_LINE = 8


def material_in_words(board: chess.Board, colour: chess.Color) -> Message:
    count = [len(board.pieces(kind, colour)) for kind in range(1, chess.KING)]
    men = (
        plural("a pawn", "{count} pawns", count=count[0]),
        plural("a knight", "{count} knights", count=count[1]),
        plural("a bishop", "{count} bishops", count=count[2]),
        plural("a rook", "{count} rooks", count=count[3]),
        plural("a queen", "{count} queens", count=count[4]),
    )
    present = [man for man, number in zip(men, count, strict=True) if number]
    return all_of([msg("a king"), *reversed(present)]) if present else msg("only a king")


def can_mate(colour: chess.Color, plies: int) -> Message:
    if not plies:
        side = side_name(not colour)
        return msg("{side} is checkmated.", side=side)
    if plies == 1:
        return msg("{side} could mate with the next move.", side=side_name(colour))
    return msg("{side} could still mate, if {opponent} helped.", side=side_name(colour), opponent=side_name(not colour))


def undecided(colour: chess.Color, positions: int) -> Message:
    return many(
        "In {count:,} positions the search found no mate for {side}, nor proof that there is none.",
        count=positions,
        side=side_name(colour),
    )


def cannot_mate(board: chess.Board, colour: chess.Color, positions_searched: int) -> Message:
    """Explains why a side is proved unable to mate. With no positions searched, the proof is that no mate fits."""
    side = side_name(colour)
    if board.is_checkmate() or board.is_stalemate():
        return (
            msg("{side} is checkmated.", side=side_name(board.turn))
            if board.is_check()
            else msg("{side} is stalemated.", side=side_name(board.turn))
        )
    if board.has_insufficient_material(colour):
        material = material_in_words(board, colour)
        if board.occupied_co[colour].bit_count() == 1:
            return msg("{side} has {material}, and a king alone cannot mate.", side=side, material=material)
        return msg(
            "{side} has {material}, which can never mate against {other_material}.",
            side=side,
            material=material,
            other_material=material_in_words(board, not colour),
        )
    if forced := _forced_end(board, colour):
        return forced
    if positions_searched:
        return msg(
            "Every series of legal moves was followed for as long as a mate was possible, and {side} mates in none.",
            side=side,
        )
    return msg(
        "The pawns are locked for good, and no mate by {side} fits on the squares that the pieces can still get to.",
        side=side,
    )


def _forced_end(board: chess.Board, colour: chess.Color) -> Message | None:
    later = board.copy(stack=False)
    while len(later.move_stack) < _LONGEST_FORCED_LINE and len(moves := list(later.legal_moves)) == 1:
        later.push(moves[0])
        line, side = board.variation_san(later.move_stack), side_name(colour)
        if later.is_stalemate():
            return msg("{line} is forced, and then it is stalemate.", line=line)
        if later.is_checkmate():
            return msg("{line} is forced, and then {side} is checkmated.", line=line, side=side)
        if later.has_insufficient_material(colour):
            return msg(
                "{line} is forced, and then {side} has {material}, too little to mate.",
                line=line,
                side=side,
                material=material_in_words(later, colour),
            )
    return None
