"""Material with which no mate exists, wherever it stands."""

from chess import BB_DARK_SQUARES, BB_LIGHT_SQUARES

from flagfall.rules.movegen.state import State


def too_little(state: State, winner: int) -> bool:
    _, us, them, pawns, knights, diagonal, straight, _, _, turn, _, _, _ = state
    ours, theirs = (us, them) if turn == winner else (them, us)
    if ours & (pawns | straight):
        return False
    if ours & knights:
        # A queen that walls her king in can always take the knight.
        return ours.bit_count() == 2 and not theirs & (pawns | knights | diagonal ^ straight)
    if ours & diagonal:
        # A rook or queen that walls the king in can always step into the check.
        bishops = diagonal & ~straight
        return not (pawns or knights or (bishops & BB_DARK_SQUARES and bishops & BB_LIGHT_SQUARES))
    return True
