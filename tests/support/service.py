"""`flagfall serve` as a service runs it: with a JSON log, and no link in its output."""

import json
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.processes import start
from tests.support.server import Visitor, until


@contextmanager
def service(folder, *options):
    output, errors, data = folder / "output", folder / "errors", folder / "data"
    process = start(["serve", "--data", data, "--port", 0, "--log-format", "json", *options], output, errors)

    def log():
        return [json.loads(line) for line in errors.read_text(encoding="utf-8").split("\n")[:-1]]

    try:
        started = until(lambda: next((line for line in log() if line["message"] == "Flagfall is running"), None))
        yield SimpleNamespace(**started, data=data, log=log, visitor=lambda: Visitor(started["url"]))
        process.terminate()
        assert process.wait(20) == 0
    finally:
        process.kill()
    assert output.read_text() == ""
    assert [line for line in log() if line["level"] == "error"] == []
