import re

import berserk
import requests

from tests.support.api import new_arena
from tests.support.games import FOOLS_MATE
from tests.support.server import until

SECRET = re.compile(r"ff_[0-9a-f]{40}")


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def is_marked(name, page):
    return bool(re.search(rf">{name}</bdi>(</a>|<small>|\s)*<span [^>]*>BOT<", page.text))


def test_a_token_takes_the_password_is_shown_once_and_its_stream_ends_when_it_is_revoked(shared_server):
    ann = shared_server.player("Ann", password="open sesame")
    form = {"label": "<b>Mine</b>", "board:play": "on"}
    refused = ann.post("/account/tokens", {**form, "password": "wrong"})
    assert (refused.status_code, SECRET.search(refused.text)) == (400, None)
    assert 'name="board:play" checked' in refused.text
    made = ann.post("/account/tokens", {**form, "password": "open sesame"}, allow_redirects=False)
    (secret,) = SECRET.findall(made.text)
    assert made.headers["cache-control"] == "no-store"
    listed = ann.get("/account/tokens").text
    assert "&lt;b&gt;Mine" in listed
    assert secret not in listed
    assert ann.post("/api/account/preferences", {"showGames": "false"}, headers=bearer(secret)).status_code == 403

    with ann.get("/api/stream/event", headers=bearer(secret), stream=True) as stream:
        assert stream.ok
        (digest,) = re.findall(r'name="digest" value="(\w+)"', listed)
        assert "You have no tokens" in ann.post("/account/tokens/revoke", {"digest": digest}).text
        # An open stream would go on sending blank lines.
        assert len(list(zip(range(2), stream.iter_lines(), strict=False))) < 2
    assert ann.get("/api/account", headers=bearer(secret)).status_code == 401


def test_a_token_from_the_command_line_is_listed(shared_server):
    cy = shared_server.player("Cy")
    shared_server.token("Cy")
    assert "May do everything" in cy.get("/account/tokens").text


def test_a_member_makes_a_bot_which_is_marked_wherever_its_name_shows(shared_server):
    owner, bo = shared_server.player("Robo", password="beep beep"), shared_server.player("Bo")
    for form in ({"password": "beep beep"}, {"sure": "on", "password": "wrong"}):
        assert owner.post("/account/tokens/bot", form).status_code == 400
    assert is_marked("Robo", owner.post("/account/tokens/bot", {"sure": "on", "password": "beep beep"}))
    made = owner.post("/account/tokens", {"label": "Engine", "bot:play": "on", "password": "beep beep"})
    secret = SECRET.search(made.text).group()
    robo, person = berserk.Client(berserk.TokenSession(secret), base_url=shared_server.url), shared_server.client("Bo")

    assert "Robo" not in bo.get("/invite").text
    with requests.get(f"{shared_server.url}/api/stream/event", headers=bearer(secret), stream=True, timeout=30):
        until(lambda: is_marked("Robo", bo.get("/invite")))
        id = re.search(r"/invite\?player=(\w+)", bo.get("/invite").text).group(1)
    game = person.challenges.create("Robo", rated=True, clock_limit=180, clock_increment=2, color="white")["id"]
    pages = {path: bo.get(path) for path in (f"/invite?player={id}", f"/invite/{game}", "/games")}
    robo.challenges.accept(game)
    for ply, uci in enumerate(FOOLS_MATE.split()):
        (person.board, robo.bots)[ply % 2].make_move(game, uci)
    _, arena = new_arena(shared_server, **{"conditions.bots": True})
    robo.tournaments.join_arena(arena)
    pages |= {path: bo.get(path) for path in (f"/game/{game}", f"/player/{id}", "/archive", f"/arena/{arena}")}
    assert [path for path, page in pages.items() if not is_marked("Robo", page) or is_marked("Bo", page)] == []
    assert re.findall(r"\[\w+Title .*", bo.get(f"/game/export/{game}").text) == ['[BlackTitle "BOT"]']
