"""How long it takes to back up, restore and move a club, against SQLite's own dump of the same file as text.

With --database, which must name an empty PostgreSQL database, the club is moved there and both are timed again.
"""

import argparse
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from history import fill

from flagfall.cli.folder import changing, opened_club
from flagfall.infra.db.folder import FILE_NAME

PLIES = 80
ADD_MOVES = f"""
    WITH RECURSIVE plies(ply) AS (SELECT 1 UNION ALL SELECT ply + 1 FROM plies WHERE ply < {PLIES})
    INSERT INTO moves SELECT id, ply, 'e2e4', 180000 - ply * 1000, 0, created_at + ply * 2000 FROM games, plies
"""


def seconds_of_dump(path: Path) -> float:
    began = time.perf_counter()
    with closing(sqlite3.connect(path)) as database, tempfile.TemporaryFile("w", encoding="utf-8") as file:
        file.writelines(database.iterdump())
    return time.perf_counter() - began


def seconds_of(*arguments: str | Path) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "flagfall", *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def measure(folder: Path, games: int, database: str | None) -> dict[str, object]:
    with opened_club(folder) as engine:
        fill(engine, games)
        with changing(engine) as connection:
            connection.exec_driver_sql(ADD_MOVES)
    file, here = folder / "backup", ("--data", folder, "--database", "")
    steps: dict[str, tuple[str | Path, ...]] = {"backup": ("backup", file, *here), "restore": ("restore", file, *here)}
    if database:
        there = "--data", folder, "--database", database
        steps |= {
            "move": ("move", *there),
            "postgresql_backup": ("backup", file, "--overwrite", *there),
            "postgresql_restore": ("restore", file, *there),
        }
    dump = seconds_of_dump(folder / FILE_NAME)
    taken = {step: seconds_of(*arguments) for step, arguments in steps.items()}
    figures = {step: {"seconds": round(took, 1), "ratio": round(took / dump, 2)} for step, took in taken.items()}
    return {"games": games, "backup_mb": round(file.stat().st_size / 1e6), "dump_seconds": round(dump, 1), **figures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--database", metavar="URL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(Path(folder), options.games, options.database)))


if __name__ == "__main__":
    main()
