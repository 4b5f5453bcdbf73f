"""The solver's findings in words for people."""

import chess

from flagfall.rules.verdict.position import side_name

_LONGEST_FORCED_LINE = 8


def material_in_words(board: chess.Board, colour: chess.Color) -> str:
    counts = {chess.piece_name(kind): len(board.pieces(kind, colour)) for kind in reversed(chess.PIECE_TYPES)}
    *others, last = [f"a {name}" if count == 1 else f"{count} {name}s" for name, count in counts.items() if count]
    return f"{', '.join(others)} and {last}" if others else "only a king"


def can_mate(colour: chess.Color, plies: int) -> str:
    if not plies:
        return f"{side_name(not colour)} is checkmated."
    if plies == 1:
        return f"{side_name(colour)} could mate with the next move."
    return f"{side_name(colour)} could still mate, if {side_name(not colour)} helped."


def undecided(colour: chess.Color, positions: int) -> str:
    return f"In {positions:,} positions the search found no mate for {side_name(colour)}, nor proof that there is none."


def cannot_mate(board: chess.Board, colour: chess.Color, positions_searched: int) -> str:
    """Why, for a position in which that is proved. With no positions searched, the proof is that no mate fits."""
    name = side_name(colour)
    if board.is_checkmate() or board.is_stalemate():
        return f"{side_name(board.turn)} is {'checkmated' if board.is_check() else 'stalemated'}."
    if board.has_insufficient_material(colour):
        has = f"{name} has {material_in_words(board, colour)}"
        if board.occupied_co[colour].bit_count() == 1:
            return f"{has}, and a king alone cannot mate."
        return f"{has}, which can never mate against {material_in_words(board, not colour)}."
    if forced := _forced_end(board, colour):
        return forced
    if positions_searched:
        return f"Every series of legal moves was followed for as long as a mate was possible, and {name} mates in none."
    return f"The pawns are locked for good, and no mate by {name} fits on the squares that the pieces can still get to."


def _forced_end(board: chess.Board, colour: chess.Color) -> str | None:
    later = board.copy(stack=False)
    while len(later.move_stack) < _LONGEST_FORCED_LINE and len(moves := list(later.legal_moves)) == 1:
        later.push(moves[0])
        if later.is_stalemate():
            end = "it is stalemate"
        elif later.is_checkmate():
            end = f"{side_name(colour)} is checkmated"
        elif later.has_insufficient_material(colour):
            end = f"{side_name(colour)} has {material_in_words(later, colour)}, too little to mate"
        else:
            continue
        return f"{board.variation_san(later.move_stack)} is forced, and then {end}."
    return None
