import json
import os
from pathlib import Path

import pytest

from flagfall import TimeControl, TimeControlError
from flagfall.rules.timing.report import explained

FILES = sorted(Path(os.environ.get("FLAGFALL_CORPUS", "")).glob("*time-controls.jsonl"))


@pytest.mark.skipif(not FILES, reason="FLAGFALL_CORPUS names no folder with time-controls.jsonl")
def test_labelled_spellings_come_out_right_and_none_is_misread_in_silence():
    rows = [json.loads(line) for file in FILES for line in file.read_text(encoding="utf-8").splitlines()]
    right, silent = 0, []
    for row in rows:
        try:
            found = explained((TimeControl.from_pgn if row["context"] == "pgn" else TimeControl.parse)(row["text"]))
        except TimeControlError:
            continue
        labels = [key for key in ("periods", "kind", "white", "black", "seconds", "seconds_per_move") if row.get(key)]
        agrees = bool(labels) and all(found.get(key) == row[key] for key in labels)
        right += agrees and "periods" in labels
        silent += [row["text"]] * (not agrees and not found["warnings"])
    with_periods = sum(bool(row.get("periods")) for row in rows)
    print(f"{right} of {with_periods} rows with periods are right; {len(silent)} of {len(rows)} are misread in silence")
    assert silent == []
    assert right >= 0.97 * with_periods
