"""Alpha-beta with quiescence, deepened until a budget of nodes is spent."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import chess

from flagfall.house.evaluation import PIECE_VALUE, evaluate

MATE = 1_000_000
MATE_STEP = 2_000  # a ply's worth of mate outweighs any bias, so the shortest mate seen is played
MATE_IN_SIGHT = MATE // 2
DRAW = 0
MAX_DEPTH = 12
MAX_EXCHANGE_PLIES = 8
POSITIONAL_SWING = 150  # the most that one move is taken to gain, beyond what it captures

Position = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    """A position as one player sees it, errors included."""

    # The moves it considers, each with how much better it looks than it is.
    biases: Mapping[chess.Move, int]
    # The enemy pieces whose moves do not occur to it.
    overlooked: chess.Bitboard = chess.BB_EMPTY

    @classmethod
    def clear(cls, board: chess.Board) -> "View":
        return cls(dict.fromkeys(board.legal_moves, 0))


@dataclass(frozen=True, slots=True)
class Choice:
    move: chess.Move
    score: int


def search(board: chess.Board, view: View, nodes: int) -> Choice:
    """The move that looks best. One ply and its exchanges are always searched, whatever the budget."""
    choice = _Search(board, view, nodes).deepen()
    if choice.score > -MATE_IN_SIGHT:
        return choice
    # The longest way to be mated is to give every piece away, which no person does.
    return _Search(board, _without_sacrifices(board, view), nodes // 4).deepen()


def _without_sacrifices(board: chess.Board, view: View) -> View:
    at_a_glance = {move: _Search(board, View({move: 0}), nodes=0).deepen().score for move in view.biases}
    floor = max(at_a_glance.values()) - POSITIONAL_SWING
    return View({move: bias for move, bias in view.biases.items() if at_a_glance[move] >= floor}, view.overlooked)


class _BudgetSpent(Exception):
    pass


class _Search:
    def __init__(self, board: chess.Board, view: View, nodes: int) -> None:
        self.board = board.copy(stack=False)
        self.view = view
        self.nodes_left = nodes
        self.may_stop = False
        self.visited = _positions_that_can_recur(board)
        self.best_before: dict[Position, chess.Move] = {}
        self.killers: dict[int, chess.Move] = {}
        self.cutoffs: Counter[tuple[chess.Square, chess.Square]] = Counter()

    def deepen(self) -> Choice:
        moves = sorted(self.view.biases, key=self._gain, reverse=True)
        choice = Choice(moves[0], -MATE)
        with suppress(_BudgetSpent):
            for depth in range(1, MAX_DEPTH + 1):
                best = -2 * MATE
                for move in moves.copy():
                    bias = self.view.biases[move]
                    score = self._try(move, depth - 1, best - bias, 2 * MATE, 0) + bias
                    if score > best:
                        best = score
                        moves.remove(move)
                        moves.insert(0, move)
                        # Being mated is certain only once every move has been tried.
                        if score > -MATE_IN_SIGHT:
                            choice = Choice(move, score - bias)
                if abs(best) > MATE_IN_SIGHT:
                    return Choice(moves[0], best)
                self.may_stop = True
        return choice

    def _try(self, move: chess.Move, depth: int, alpha: int, beta: int, ply: int) -> int:
        self.board.push(move)
        score = -self._alpha_beta(depth, -beta, -alpha, ply + 1)
        self.board.pop()
        return score

    def _alpha_beta(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        board = self.board
        self.nodes_left -= 1
        if self.nodes_left < 0 and self.may_stop:
            raise _BudgetSpent
        position = _position(board)
        # The first repetition already counts as a draw, so the side that is ahead never drifts into a third.
        if position in self.visited or board.is_fifty_moves():
            return DRAW
        in_check = board.is_check()
        if depth <= 0 and not in_check:
            return self._quiesce(depth, alpha, beta, ply)
        if depth < -MAX_EXCHANGE_PLIES:
            return evaluate(board)
        if in_check and depth > 0 and ply < MAX_DEPTH:
            depth += 1
        self.visited.add(position)
        if not in_check and self._can_afford_to_pass(depth, beta, ply):
            score = beta
        else:
            score = self._best_reply(position, in_check, depth, alpha, beta, ply)
        self.visited.remove(position)
        return score

    def _can_afford_to_pass(self, depth: int, beta: int, ply: int) -> bool:
        board = self.board
        # With few pieces, having to move can itself be what loses.
        if beta > MATE_IN_SIGHT or (board.occupied_co[board.turn] & ~board.pawns).bit_count() < 3:
            return False
        margin = evaluate(board) - beta
        if depth == 1:
            return margin >= POSITIONAL_SWING
        return margin >= 0 and self._try(chess.Move.null(), max(0, depth - 3), beta - 1, beta, ply) >= beta

    def _best_reply(self, position: Position, in_check: bool, depth: int, alpha: int, beta: int, ply: int) -> int:
        board = self.board
        noticed = chess.BB_ALL if in_check else self._noticed(ply)
        moves = list(board.generate_legal_moves(noticed)) or list(board.legal_moves)
        if not moves:
            return -MATE + ply * MATE_STEP if in_check else DRAW
        best = -MATE
        for index, move in enumerate(self._likeliest_first(moves, position, ply)):
            unlikely = index >= 4 and depth >= 2 and not in_check and not self._gain(move)
            # An unlikely move earns the full depth only by looking good at less.
            if unlikely and not board.gives_check(move):
                score = self._try(move, depth - 2, alpha, alpha + 1, ply)
                if score <= alpha:
                    best = max(best, score)
                    continue
            score = self._try(move, depth - 1, alpha, beta, ply)
            best = max(best, score)
            if score > alpha:
                alpha = score
                self.best_before[position] = move
            if alpha >= beta:
                if depth > 0 and not self._gain(move):
                    self.killers[ply] = move
                    self.cutoffs[move.from_square, move.to_square] += depth * depth
                break
        return best

    def _quiesce(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Play out the captures, so that no position is judged in the middle of an exchange."""
        board = self.board
        own = board.occupied_co[board.turn]
        may_be_stuck = (own & ~board.pawns).bit_count() <= 2
        if may_be_stuck and (board.is_insufficient_material() or not any(board.generate_legal_moves())):
            return DRAW
        best = standing = evaluate(board)
        if standing >= beta or depth <= -MAX_EXCHANGE_PLIES:
            return standing
        noticed = self._noticed(ply)
        moves = list(board.generate_legal_captures(noticed))
        if promoting := own & noticed & board.pawns & (chess.BB_RANK_7 if board.turn else chess.BB_RANK_2):
            moves += board.generate_legal_moves(promoting, ~board.occupied)
        for move in sorted(moves, key=self._capture_order, reverse=True):
            alpha = max(alpha, best)
            if alpha >= beta:
                break
            at_most = standing + self._gain(move) * 5 // 4 + POSITIONAL_SWING
            if at_most <= alpha:
                best = max(best, at_most)
            elif not self._loses_material(move, ply):
                best = max(best, self._try(move, depth - 1, alpha, beta, ply))
        return best

    def _noticed(self, ply: int) -> chess.Bitboard:
        opponent_to_move = ply % 2 == 1
        return chess.BB_ALL & ~self.view.overlooked if opponent_to_move else chess.BB_ALL

    def _gain(self, move: chess.Move) -> int:
        victim = self.board.piece_type_at(move.to_square)
        return PIECE_VALUE[victim or 0] + PIECE_VALUE[move.promotion or 0]

    def _stake(self, move: chess.Move) -> int:
        return PIECE_VALUE[self.board.piece_type_at(move.from_square) or 0]

    def _capture_order(self, move: chess.Move) -> int:
        return 10 * self._gain(move) - self._stake(move) // 10

    def _loses_material(self, move: chess.Move, ply: int) -> bool:
        if self._stake(move) <= self._gain(move) + PIECE_VALUE[chess.PAWN]:
            return False
        return bool(self.board.attackers_mask(not self.board.turn, move.to_square) & self._noticed(ply + 1))

    def _likeliest_first(self, moves: Iterable[chess.Move], position: Position, ply: int) -> list[chess.Move]:
        best_before, killer = self.best_before.get(position), self.killers.get(ply)
        occupied = self.board.occupied

        def promise(move: chess.Move) -> tuple[int, int]:
            if best_before and move == best_before:
                return 3, 0
            if move.promotion or chess.BB_SQUARES[move.to_square] & occupied:
                return 1 if self._loses_material(move, ply) else 2, self._capture_order(move)
            if killer and move == killer:
                return 2, 0
            return 0, self.cutoffs.get((move.from_square, move.to_square), 0)

        return sorted(moves, key=promise, reverse=True)


def _position(board: chess.Board) -> Position:
    # Without castling and en passant rights: mistaking such a position for a repetition costs next to nothing.
    white = board.occupied_co[chess.WHITE]
    return board.turn, white, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings


def _positions_that_can_recur(board: chess.Board) -> set[Position]:
    past = board.copy(stack=board.halfmove_clock)
    positions = {_position(past)}
    while past.move_stack:
        past.pop()
        positions.add(_position(past))
    return positions
