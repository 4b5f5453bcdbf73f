"""A position from a FEN, an EPD record, or a web address that holds one."""

import re
from dataclasses import dataclass
from urllib.parse import unquote_plus

import chess

from flagfall.i18n import Message, many, msg
from flagfall.rules.pgn.spelling import plain, quoted
from flagfall.rules.verdict.position import PositionError, check_position

LONGEST_FEN = 2000
"""With its EPD operations, or the address around it."""

_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNPkqrbnp")
_WRAPPING = " \t\r\n\"'`<>[]*,."
_LABEL = re.compile(r"(?:(?:(?:current ?|final )?position|fen|epd|setboard)[\s:=\"'`*]*)+", re.IGNORECASE)
_FORUM_TAG = re.compile(r"\[/?fen\]", re.IGNORECASE)
_SIDE_IN_WORDS = re.compile(r"^\(?(?:(w)hite|(b)lack)(?: to (?:move|play))?\)?$", re.IGNORECASE | re.ASCII)
_ADDRESS = re.compile(r"https?://|(?:[\w-]+\.)+[a-z]{2,}/", re.IGNORECASE)
_IN_ADDRESS = re.compile(
    r"(?:[?&#]fen=|/(?:analysis|editor)/(?:(?P<variant>\w{9,}|[a-z]{5,8}|chess960)/)??)"
    r"(?P<fen>(?:[pnbrqkPNBRQK1-8]{1,8}/){7}[^?&#]*)"
)
_ORDINARY_VARIANTS = (None, "standard", "fromPosition", "chess960")
_FIELDS = re.compile(
    r"(?P<turn>[wb])(?![^\s;-])\s*"
    r"(?:(?P<castling>[KQkqA-Ha-h]{1,4})(?![^\s;-])|-)?\s*"
    r"(?:(?P<passant>[a-h][1-8])(?![^\s;])|-)?\s*"
    r"(?:(?P<halfmoves>\d{1,6})(?:\s+(?P<move>\d{1,6}))?(?![^\s;]))?\s*",
    re.IGNORECASE | re.ASCII,
)
_OPERATIONS = re.compile(r";|(?!moves\b)[a-zA-Z]\w+\b.*;|(?:[abdps]m|id|c[\de]|hmvc|fmvn|pv|acd|eco)\s", re.DOTALL)
_COUNTER = re.compile(r"(?:^|;)\s*(hmvc|fmvn)\s+(\d{1,6})\b", re.ASCII)


@dataclass(frozen=True, slots=True)
class Position:
    board: chess.Board
    dropped_castling: str = ""
    """The letters of the castling rights that the FEN gave, and that no king and rook could have."""


def read_position(text: str, *, chess960: bool = False) -> Position:
    """The possible position that `text` gives. Raises PositionError, which names the cause.

    The fields after the side to move may be missing. The position is of Chess960 if the caller or the address says so,
    if the castling rights name files, or if it is one of the starting positions.
    """
    if len(text) > LONGEST_FEN:
        raise PositionError(many("That is not a FEN: it is longer than {count:,} characters.", count=LONGEST_FEN))
    text = _unwrapped(text)
    if _ADDRESS.match(text):
        text, variant = _from_address(text)
        chess960 = chess960 or variant == "chess960"
    elif " " not in text:  # The end of an address, with + or %20 for each space.
        text = unquote_plus(text)
    placement, _, rest = " ".join(text.translate(_FIGURINES).replace("_", " ").split()).partition(" ")
    placement = placement.removesuffix("/")
    if fault := _fault_of_placement(placement):
        raise PositionError(msg("That is not a FEN: {fault}.", fault=fault))
    turn, castling, others = _fields(_SIDE_IN_WORDS.sub(r"\1\2", rest))
    board = chess.Board(f"{placement} {turn} - {others}", chess960=True)
    dropped = _allow_castling(board, castling, chess960)
    check_position(board)
    return Position(board, dropped)


def read_fen(text: str) -> chess.Board:
    return read_position(text).board


def is_position(text: str) -> bool:
    """Whether `text` is meant as a position, however faulty, and not as a game."""
    first = _unwrapped(text[:LONGEST_FEN]).partition("\n")[0]
    start = _FORUM_TAG.sub("", text[:LONGEST_FEN]).lstrip("\ufeff \t\r\n")
    return not start.startswith(tuple("[{;%")) and "/" in "".join(first.split()[:1])


def fen_of(board: chess.Board) -> str:
    """Keeps an en passant square that no pawn can use, and names Chess960's rooks by file, as `read_fen` needs."""
    return board.fen(en_passant="fen", shredder=board.chess960)


def castling_note(dropped: str) -> Message:
    return msg(
        "Castling rights were dropped ({dropped}), since the king or the rook is not on its first square."
        " For Chess960, give the rooks' files, as in HAha.",
        dropped=dropped,
    )


def _unwrapped(text: str) -> str:
    text = _FORUM_TAG.sub("", plain(text)).strip(_WRAPPING)
    return text[label.end() :] if (label := _LABEL.match(text)) else text


def _from_address(address: str) -> tuple[str, str | None]:
    found = _IN_ADDRESS.search(unquote_plus(address))
    if not found:
        raise PositionError(msg("That address holds no FEN. Copy the game's PGN, or the FEN of its final position."))
    if found["variant"] not in _ORDINARY_VARIANTS:
        raise PositionError(
            msg("That address is of the variant {text}, not of chess or Chess960.", text=quoted(found["variant"]))
        )
    return found["fen"].removesuffix("/"), found["variant"]


def _fault_of_placement(placement: str) -> Message | None:
    if not placement:
        return msg("it is empty")
    rows = placement.split("/")
    if stray := next((sign for sign in placement if sign not in "pnbrqkPNBRQK12345678/"), None):
        return msg("{stray} is not a piece or a count of empty squares", stray=repr(stray))
    if len(rows) != 8:
        return msg("the board needs 8 ranks with / between them, and this has {length}", length=len(rows))
    for rank, row in zip(range(8, 0, -1), rows, strict=True):
        if (width := sum(int(sign) if sign.isdigit() else 1 for sign in row)) != 8:
            return many("rank {rank} has {count} squares, not 8", rank=rank, count=width)
        if re.search(r"\d\d", row):
            return msg("rank {rank} has two counts of empty squares side by side", rank=rank)
    return None


def _fields(text: str) -> tuple[str, str, str]:
    """The side to move, the castling rights, and the last three fields as a clean FEN has them."""
    found = _FIELDS.match(text)
    if not found:
        raise PositionError(msg("That is not a FEN: the board must be followed by the side to move, w or b."))
    rest = text[found.end() :]
    if rest and (not _OPERATIONS.match(rest) or rest.count("/") >= 7):
        wanted = (
            msg("castling rights"),
            msg("an en passant square"),
            msg("a half-move count"),
            msg("a move number"),
            msg("part of a FEN"),
        )
        place = min(len(found[0].split()), len(wanted)) - 1
        raise PositionError(
            msg(
                "That is not a FEN: {text} cannot be read as {wanted}.",
                text=quoted(rest.split()[0]),
                wanted=wanted[place],
            )
        )
    counters = {"hmvc": found["halfmoves"] or "0", "fmvn": found["move"] or "1"} | dict(_COUNTER.findall(rest))
    others = f"{(found['passant'] or '-').lower()} {counters['hmvc']} {counters['fmvn']}"
    return found["turn"].lower(), found["castling"] or "", others


def _allow_castling(board: chess.Board, letters: str, chess960: bool) -> str:
    """Gives the board those rights that it can have, and returns the others. Editors write KQkq on any position."""
    rights = {}
    for letter in letters:
        board.set_castling_fen(letter)
        rights[letter] = board.castling_rights
    board.castling_rights = sum(set(rights.values()))
    is_shuffled = not set(letters) <= set("KQkq") or board.chess960_pos(ignore_turn=True) is not None
    board.chess960 = chess960 or (is_shuffled and board.has_chess960_castling_rights())
    board.castling_rights = board.clean_castling_rights()
    return "".join(letter for letter, rook in rights.items() if not rook & board.castling_rights)
