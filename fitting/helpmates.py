"""Fit the weights by which the mate solver's playouts choose their moves.

python -m fitting.helpmates POSITIONS [--rounds N] [--afresh] [--seed N] [--out FILE]

POSITIONS has a label and a FEN on each line, as mate-real.txt does. Every second line is fitted on, and the report is
on the others. The fit goes on from the shipped weights unless it is told to start afresh.

The method is REINFORCE: a question is played out several times with moves drawn by their scores, and the weights move
towards the playouts that mated sooner than their fellows.
"""

import argparse
import dataclasses
import json
import statistics
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import chess
import numpy as np
from numpy.typing import NDArray

from flagfall.rules.movegen.moves import legal_moves
from flagfall.rules.movegen.state import CELLS, KIND, TURN, State, after, state_of
from flagfall.rules.verdict import move_weights
from flagfall.rules.verdict.move_scores import roles_of, scored_moves
from flagfall.rules.verdict.move_weights import KINDS, MEN, STAGES, TABLES, Weights, fitted_weights
from flagfall.rules.verdict.playout import LONGEST_PLAYOUT

SHIPPED = Path(move_weights.__file__).with_suffix(".json")
QUESTIONS_A_ROUND, PLAYOUTS_A_QUESTION = 64, 4
MOST_RANDOM_MOVES = 4
"""Played before a question, so that the fit does not learn the file by heart."""
PLIES_FOR_NO_MATE = 70
RATE, DECAY = 0.12, 0.002
STORED_SCALE = 10

FIELDS = [field.name for field in dataclasses.fields(Weights)]
WIDTH = sum(TABLES.get(name, 1) for name in FIELDS)

Array = NDArray[np.float64]
Question = tuple[State, int]


def named(row: list[int]) -> dict[str, Any]:
    values = iter(row)
    return {name: [next(values) for _ in range(TABLES[name])] if name in TABLES else next(values) for name in FIELDS}


# With a power of 256 for each weight, the bytes of a score count the move's features, so the solver's code lists them.
SPELLING = [Weights(**named([256**index for index in range(WIDTH)]))] * len(MEN)
ZERO_COUNTS = int.from_bytes(bytes([128] * WIDTH))


def counts_of(scores: list[int]) -> Array:
    spelt = b"".join((score + ZERO_COUNTS).to_bytes(WIDTH, "little") for score in scores)
    return np.frombuffer(spelt, np.uint8).reshape(-1, WIDTH).astype(np.float64) - 128


def play(question: Question, weights: Array, rng: Random | None) -> tuple[int, Array]:
    """The plies to mate, and the gradient of the playout's log chance. Without `rng` the best move is always taken."""
    state, winner = question
    visits, gradient = ([0] * 64, [0] * 64), np.zeros_like(weights)
    for ply in range(1, LONGEST_PLAYOUT + 1):
        if not (roles := roles_of(state, winner)):
            break
        scored = scored_moves(state, winner, roles, SPELLING, visits[state[TURN]])
        if isinstance(scored, int):
            return ply, gradient
        legal = set(legal_moves(state))
        if not (choices := {move: score for score, move in zip(*scored, strict=True) if move in legal}):
            break
        moves, counts = list(choices), counts_of(list(choices.values()))
        men = [len(KINDS) * (state[TURN] == winner) + (state[CELLS][move & 63] & KIND) - 1 for move in moves]
        scores = (counts * weights[roles.stage, men]).sum(axis=1)
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        chosen = rng.choices(range(len(moves)), chances.tolist())[0] if rng else int(scores.argmax())
        chances[chosen] -= 1
        gradient[roles.stage] -= (np.eye(len(MEN))[men].T * chances) @ counts
        visits[state[TURN]][moves[chosen] & 63] += 1
        state = after(state, moves[chosen])
    return PLIES_FOR_NO_MATE, gradient


def shaken(question: Question, rng: Random) -> Question:
    state, winner = question
    for _ in range(rng.randrange(MOST_RANDOM_MOVES + 1)):
        if moves := legal_moves(state):
            state = after(state, rng.choice(moves))
    return state, winner


def fit(questions: list[Question], start: Array, rounds: int, rng: Random) -> Array:
    """The change to `start` has a part that all stages share, so that a rare stage learns from the rest."""
    own, shared = np.zeros_like(start), np.zeros_like(start[0])
    own_squares, shared_squares = np.zeros_like(own), np.zeros_like(shared)
    for round_ in range(rounds):
        weights, gradient = start + own + shared, np.zeros_like(start)
        for question in rng.choices(questions, k=QUESTIONS_A_ROUND):
            question = shaken(question, rng)
            playouts = [play(question, weights, rng) for _ in range(PLAYOUTS_A_QUESTION)]
            usual = statistics.fmean(plies**0.5 for plies, _ in playouts)
            for plies, towards in playouts:
                gradient += (usual - plies**0.5) * towards
        rate = RATE * (1.05 - round_ / rounds)
        for part, squares, slope in (own, own_squares, gradient), (shared, shared_squares, gradient.sum(axis=0)):
            squares += 0.01 * (slope**2 - squares)
            part += rate * slope / (np.sqrt(squares / (1 - 0.99 ** (round_ + 1))) + 0.5)
        own *= 1 - rate * DECAY
    return np.asarray(start + own + shared)


def shipped() -> Array:
    rows = [[np.hstack([getattr(man, name) for name in FIELDS]) for man in stage] for stage in fitted_weights()]
    return np.array(rows, np.float64) / STORED_SCALE


def as_json(weights: Array) -> str:
    lines = []
    for stage, rows in zip(STAGES, np.rint(weights * STORED_SCALE).astype(int).tolist(), strict=True):
        for man, row in zip(MEN, rows, strict=True):
            if used := {name: value for name, value in named(row).items() if np.any(value)}:
                lines.append(f'"{stage}: {man}":{json.dumps(used, separators=(",", ":"))}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def questions_of(lines: list[str]) -> Iterator[Question]:
    for line in lines:
        label, fen = line.split(" ", 1)
        state = state_of(chess.Board(fen))
        yield from ((state, side) for side, letter in enumerate("BW") if letter in label and roles_of(state, side))


def report(questions: list[Question], weights: Array) -> str:
    lengths = [play(question, weights, None)[0] for question in questions]
    mated = sum(plies != PLIES_FOR_NO_MATE for plies in lengths) / len(lengths)
    return f"the first playout mates in {mated:.1%}, and the median is {statistics.median(lengths):g} plies"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", type=Path)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--afresh", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    options = parser.parse_args()
    lines = options.positions.read_text().splitlines()
    fitted_on, kept_out = list(questions_of(lines[1::2])), list(questions_of(lines[::2]))
    start = np.zeros((len(STAGES), len(MEN), WIDTH)) if options.afresh else shipped()
    print(f"Before: {report(kept_out, start)}", flush=True)
    weights = fit(fitted_on, start, options.rounds, Random(options.seed))
    print(f"After: {report(kept_out, weights)}")
    options.out.write_text(as_json(weights))


if __name__ == "__main__":
    main()
