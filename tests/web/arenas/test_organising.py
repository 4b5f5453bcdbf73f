import re

import pytest
import requests
from websockets.exceptions import ConnectionClosed

from tests.support.api import new_arena


@pytest.fixture(scope="module")
def organiser(shared_server):
    return shared_server.organiser()


def page_of(organiser, name):
    return re.search(r'href="(/organiser/players/\w+)"', organiser.get(f"/organiser/players?name={name}").text)[1]


def code_in(response, id="code"):
    return re.search(rf'id="{id}"[^>]*>([\w-]+)<', response.text)[1]


def is_signed_in(visitor):
    return visitor.get("/account").ok


def test_sign_up_by_code_and_closed_hold_on_every_route(shared_server, organiser):
    visitor, (_, arena) = shared_server.visitor(), new_arena(shared_server)
    game = {"colour": "white", "preset": "10+5", "pace": "live"}
    invitation = shared_server.player("Host").post("/invite", game).url
    ways = {f"{invitation}/accept": {}, "/sign-up": {}, "/house/house-snail": game, "/invite": game}
    try:
        old = code_in(organiser.post("/organiser/sign-up", {"sign_up": "code"}), "club-code")
        code = code_in(organiser.post("/organiser/sign-up", {"sign_up": "code", "renew": "on"}), "club-code")
        for number, (path, fields) in enumerate(ways.items()):
            refused = visitor.post(path, {**fields, "name": "Gatecrasher", "club_code": old})
            assert refused.status_code == 403
            assert f'value="{old}"' in refused.text
            assert shared_server.visitor().post(path, {**fields, "name": f"Guest {number}", "club_code": code}).ok
        projector = f"/arena/{arena}/projector"
        assert code in organiser.get(projector).text
        assert not any(code in visitor.get(path).text for path in ("/", "/switch", projector))
        organiser.post("/organiser/sign-up", {"sign_up": "closed"})
        # That invitation has been taken up.
        del ways[f"{invitation}/accept"]
        for path, fields in ways.items():
            assert visitor.post(path, {**fields, "name": "Gatecrasher", "club_code": code}).status_code == 403
        assert "not taking new players" in visitor.get("/").text
        assert shared_server.client("Script").account.get()["username"] == "Script"
    finally:
        organiser.post("/organiser/sign-up", {"sign_up": "open"})


def test_roles_open_and_close_the_organisers_pages(shared_server, organiser):
    tess = shared_server.player("Tess")
    url, (_, arena) = page_of(organiser, "Tess"), new_arena(shared_server)
    desk = f"/organiser/arena/{arena}"
    pages = [f"/organiser/{name}" for name in ("players", "reports", "sign-up", "settings", "connection")]
    pages += [url, desk, f"{desk}/standings", f"{desk}/standings.csv", f"{desk}/weekly"]
    posts = [f"{url}/{act}" for act in ("role", "name", "password", "code", "suspension")]
    posts += ["/organiser/sign-up", "/organiser/reports/x/dismiss", f"{desk}/weekly"]
    for role, status in (("teacher", 403), ("organiser", 200), ("player", 403)):
        assert organiser.post(f"{url}/role", {"role": role}).ok
        assert {tess.get(path).status_code for path in pages} == {status}
        assert tess.get("/organiser").ok == (role != "player")
        if status == 403:
            assert {tess.post(path, {"role": "organiser"}).status_code for path in posts} == {403}
    assert organiser.post(f"{url}/role", {"role": "king"}).status_code == 400


def test_reset_ends_the_sessions_and_the_old_password(shared_server, organiser):
    rita = shared_server.player("Rita", password="old one")
    code = code_in(organiser.post(page_of(organiser, "Rita") + "/password"))
    assert not is_signed_in(rita)
    assert not rita.post("/sign-in", {"name": "Rita", "password": "old one"}).ok
    assert rita.post("/sign-in/code", {"code": code}).ok
    assert rita.post("/account", {"password": "new one"}).ok


def test_suspension_closes_every_door_until_it_is_lifted(shared_server, organiser):
    sam, url = shared_server.player("Sam", password="secret"), page_of(organiser, "Sam")
    bearer = {"Authorization": f"Bearer {shared_server.token('Sam')}"}
    code, elsewhere = code_in(organiser.post(f"{url}/code")), shared_server.visitor()
    stream = requests.get(f"{shared_server.url}/api/stream/event", headers=bearer, stream=True, timeout=30)
    with sam.socket("/socket/page") as socket:
        socket.recv(30)
        organiser.post(f"{url}/suspension")
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv(30)
    assert not stream.content.strip()
    assert "has suspended" in sam.get("/").text
    assert sam.post("/play").status_code == 401
    for refused in (
        elsewhere.post("/sign-in", {"name": "Sam", "password": "secret"}),
        elsewhere.post("/sign-in/code", {"code": code}),
        elsewhere.get("/api/account", headers=bearer),
    ):
        assert refused.status_code == 403
        assert "has suspended" in refused.text
    organiser.post(f"{url}/suspension", {"suspended": "false"})
    assert is_signed_in(sam)
    assert elsewhere.get("/api/account", headers=bearer).ok


def test_each_way_of_dealing_with_a_report_closes_it(shared_server, organiser):
    reporter = shared_server.player("Reporter")
    for name in ("Meanie", "Nasty", "Harmless"):
        shared_server.player(name)
    urls = [page_of(organiser, name) for name in ("Meanie", "Nasty", "Harmless")]
    for url in urls:
        reporter.post(url.replace("/organiser/players", "/account/names") + "/replace")
    assert all("3 reported names" in organiser.get(path).text for path in ("/", "/organiser"))
    assert "reported name" not in reporter.get("/").text
    refused = organiser.post(f"{urls[0]}/name", {"name": "Rep0rter"})
    assert refused.status_code == 400
    assert 'value="Rep0rter"' in refused.text
    organiser.post(f"{urls[0]}/name", {"name": "Kindly"})
    organiser.post(f"{urls[1]}/suspension")
    assert "1 reported name " in organiser.get("/").text
    assert "No name is waiting" in organiser.post(urls[2].replace("players", "reports") + "/dismiss").text
