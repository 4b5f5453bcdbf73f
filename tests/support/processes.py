"""Running `flagfall` as a process of its own. It is forked from one that has done the imports, where the system can."""

import faulthandler
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.time_of_day import follow_shifts

FLAGFALL = (sys.executable, "-m", "flagfall")
MAIN = "from flagfall.cli import main; main()"
CAN_FORK = sys.platform == "linux"


def start(arguments, output: Path, errors: Path, command=FLAGFALL, cwd=None):
    """Replaces `output`, and adds to `errors`."""
    arguments = [str(argument) for argument in arguments]
    with output.open("w") as out, errors.open("a") as err:
        if CAN_FORK and (command is FLAGFALL or command[:2] == (sys.executable, "-c")):
            return Forked(MAIN if command is FLAGFALL else command[2], arguments, output, errors, cwd or Path.cwd())
        environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
        return subprocess.Popen([*command, *arguments], stdout=out, stderr=err, cwd=cwd, env=environment)


def run(*arguments, command=FLAGFALL):
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "output"), Path(folder, "errors")
        process = start(arguments, *files, command)
        try:
            status = process.wait(60)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, status, *(file.read_text(encoding="utf-8") for file in files))


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, code, arguments, output, errors, cwd):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["tests.support.preloaded"])
        # The process that forks is not told this one's `sys.path`.
        os.environ["PYTHONPATH"], before = str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")
        try:
            self._process = context.Process(target=_main, args=(code, arguments, output, errors, cwd, dict(os.environ)))
            self._process.start()
        finally:
            os.environ["PYTHONPATH"] = before
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("flagfall", timeout)
        return self.poll()


def _main(code, arguments, output, errors, cwd, environment):
    os.chdir(cwd)
    follow_shifts()
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in (sys.stdout, output), (sys.stderr, errors):
        with path.open("a") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(encoding="utf-8", line_buffering=True)
    faulthandler.enable()
    sys.argv = ["flagfall", *arguments]
    exec(code, {})
