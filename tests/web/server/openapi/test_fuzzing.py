"""Schemathesis against a real server. FUZZ_OPTIONS replaces the short run's options, for a longer one."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.openapi.conformance import operations

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
SHORT = "--seed 8 --max-examples 4 --phases fuzzing"


def test_generated_requests_get_only_documented_replies(server, tmp_path):
    environment = {
        **os.environ,
        "PYTHONPATH": str(Path(__file__).parents[4]),
        "SCHEMATHESIS_HOOKS": "tests.support.openapi.fuzzing",
        "FUZZ_URL": server.url,
        "FUZZ_ORGANISER": server.token("Arbiter", organiser=True),
        "FUZZ_BOT": server.token("Robot", bot=True),
        "FUZZ_GUEST": server.token("Guest"),
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--checks", CHECKS]
    command += ["--no-shrink", "--no-color", "--generation-database", "none", "--suppress-health-check", "all"]
    command += os.environ.get("FUZZ_OPTIONS", SHORT).split()
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    print(run.stdout, run.stderr)
    assert run.returncode == 0

    answers = [line.rsplit(" ", 1) for line in (tmp_path / "statuses.txt").read_text(encoding="utf-8").splitlines()]
    let_in = {route for route, status in answers if status in ("200", "400")}
    assert set(operations(server.visitor().get("/openapi.json").json())) - let_in == set()
