"""A UCI engine that plays the first legal move, and has whatever fault is written in the file beside its log."""

import os
import sys
import time
from pathlib import Path

import chess


class FakeEngine:
    def __init__(self, folder, fault=""):
        self._log, self._fault, self.path = folder / "engine.log", folder / "fault", folder / "engine"
        self._log.touch()
        self.set_fault(fault)
        self.path.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{__file__}" "{self._log}" "{self._fault}"\n')
        self.path.chmod(0o755)

    def set_fault(self, fault):
        self._fault.write_text(fault)

    @property
    def heard(self):
        return [line.split(" ", 1)[1] for line in self._log.read_text().splitlines()]

    @property
    def pids(self):
        return {int(line.split()[0]) for line in self._log.read_text().splitlines()}


def main(log, fault_file):
    board = chess.Board()
    for line in sys.stdin:
        with log.open("a") as file:
            file.write(f"{os.getpid()} {line}")
        match line.split(), fault_file.read_text():
            case (["uci"], "exits") | (["go", *_], "crashes"):
                sys.exit(1)
            case (["uci"], "mute") | (["go", *_], "hangs"):
                time.sleep(200)
            case ["uci"], fault:
                if fault != "unlimited":
                    print("option name UCI_LimitStrength type check default false")
                    print("option name UCI_Elo type spin default 1350 min 1350 max 2100")
                print("id name Fake Fish\nuciok")
            case ["isready"], _:
                print("readyok")
            case ["position", "startpos", *moves], _:
                board = chess.Board()
                for move in moves[1:]:
                    board.push_uci(move)
            case ["go", *_], fault:
                first = min(move.uci() for move in board.legal_moves)
                print("bestmove", {"cheats": "a1h8", "gives up": "(none)", "passes": "0000"}.get(fault, first))
        sys.stdout.flush()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
