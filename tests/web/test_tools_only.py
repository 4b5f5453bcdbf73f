import re
from html import unescape

from tests.support.service import service

STARTS = (
    "/",
    "/calculator?tc=5%2B3&rounds=5&hours=3",
    "/flag-fall?fen=8/8/4k3/8/8/3K4/8/7R+b&flagged=black",
    "/calculator?tc=nonsense",
)


def test_the_tools_stand_alone_with_no_dead_link_no_cookie_and_no_folder(tmp_path):
    with service(tmp_path, "--tools-only") as tools:
        visitor, waiting, kinds = tools.visitor(), list(STARTS), set()
        visitor.headers["cookie"] = "flagfall=from-a-club-on-the-same-host"
        while waiting:
            reply = visitor.get(waiting.pop())
            assert (reply.status_code, reply.headers.get("set-cookie")) == (200, None), reply.url
            for link in map(unescape, re.findall(r'(?:href|src|action|data-socket)="(/[^"]*)"', reply.text)):
                if (kind := re.sub(r"=[^&]*", "", link)) not in kinds:
                    kinds.add(kind)
                    waiting.append(link)
        assert {"/clock", "/clock.html", "/flag-fall", "/time-controls", "/clock?tc"} <= kinds
        assert visitor.get("/api/time-control?tc=G/30").json()["kind"] == "clock"
        assert visitor.get("/healthz").json() == {"ok": True}
        for reply, status in (
            *((visitor.get(path), 404) for path in ("/switch", "/organiser", "/api/account")),
            (visitor.post("/sign-up", {"name": "Ann"}), 404),
            (visitor.post("/flag-fall", {"position": "x" * 300_000}), 413),
        ):
            assert (reply.status_code, "/switch" in reply.text) == (status, False)
    assert not tools.data.exists()
