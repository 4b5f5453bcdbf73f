"""A real NATS server on loopback."""

import json
import subprocess

from tests.support.programs import required
from tests.support.server import until


class Nats:
    def __init__(self, folder):
        self._folder, self._port = folder, -1
        self.start()

    def start(self):
        options = ["--addr", "127.0.0.1", "--port", str(self._port), "--ports_file_dir", self._folder]
        self.process = subprocess.Popen([required("nats-server"), *options], stderr=subprocess.DEVNULL)
        ports = until(
            lambda: [
                file.read_text() for file in self._folder.glob(f"*_{self.process.pid}.ports") if file.stat().st_size
            ]
        )
        (self.url,) = json.loads(ports[0])["nats"]
        self._port = int(self.url.rpartition(":")[2])

    def stop(self):
        self.process.kill()
        self.process.wait()
