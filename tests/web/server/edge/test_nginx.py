"""The manual's own configuration and options, with only their names, ports and paths changed."""

import json
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import requests
from websockets.sync.client import connect

from tests.support import programs
from tests.support.processes import run
from tests.support.server import Visitor, until
from tests.support.service import service

MANUAL = (Path(__file__).parents[4] / "docs" / "running.md").read_text(encoding="utf-8")
PHONE = "127.0.0.9"


class FromThePhone(requests.adapters.HTTPAdapter):
    def init_poolmanager(self, *arguments, **options):
        super().init_poolmanager(*arguments, source_address=(PHONE, 0), **options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, club):
    program = programs.required("nginx")
    command = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club"
    files = "-addext subjectAltName=IP:127.0.0.1 -out fullchain.pem -keyout privkey.pem"
    subprocess.run([programs.required("openssl"), *f"{command} {files}".split()], cwd=folder, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    for theirs, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/chess.example.org": folder,
        "/var/log/nginx": folder,
        "http://127.0.0.1:8064": club,
    }.items():
        site = site.replace(theirs, str(ours))
    spools = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    frame = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {spools}\n{site} }}"
    (folder / "nginx.conf").write_text(frame)
    with subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "error.log"]) as process:
        try:
            until(lambda: (folder / "pid").exists() or process.poll() is not None)
            yield folder / "fullchain.pem"
        finally:
            process.terminate()


def test_a_club_behind_nginx_with_tls(tmp_path):
    port = free_port()
    public = f"https://127.0.0.1:{port}"
    options = re.search(r"(--public-url .*) --metrics", MANUAL)[1].replace("https://chess.example.org", public)
    with service(tmp_path, *options.split()) as club, nginx(tmp_path, port, club.url) as certificate:
        phone = Visitor(public)
        phone.verify, phone.trust_env = certificate, False
        phone.mount("https://", FromThePhone())
        phone.headers.update({"origin": public, "x-forwarded-for": "192.0.2.66"})

        link = run("organiser-link", "--data", club.data).stdout.strip()
        assert link.startswith(f"{public}/organiser/")
        assert "Secure" in phone.get(link, allow_redirects=False).headers["set-cookie"]
        page = phone.get("/organiser/connection").text
        assert (f">{public}<" in page, PHONE in page, "192.0.2.66" in page) == (True, True, False)
        assert phone.get("/clock/", allow_redirects=False).headers["location"] == f"{public}/clock"
        assert phone.post("/account", headers={"origin": "https://elsewhere.example"}).status_code == 403
        assert "too long" in phone.post("/flag-fall", {"position": "x" * 2**21}).text

        token = {"authorization": f"Bearer {run('token', 'Ann', '--data', club.data).stdout.strip()}"}
        with connect(
            f"wss://127.0.0.1:{port}/socket/page",
            additional_headers={"cookie": f"flagfall={phone.cookies['flagfall']}"},
            origin=public,
            ssl=ssl.create_default_context(cafile=certificate),
            proxy=None,
        ) as page_socket:
            assert json.loads(page_socket.recv(10)) == {"type": "Playing", "url": None}
        with phone.get("/api/stream/event", headers=token, stream=True) as stream:
            challenge = phone.post("/api/challenge/Organiser", {"days": 1}, headers=token).json()
            event = json.loads(next(line for line in stream.iter_lines(None) if line))
        assert event["challenge"]["id"] == challenge["id"]
