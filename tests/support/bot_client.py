"""A bot that asks what lichess-bot asks, in its order, and indexes every field that it reads."""

import io
import json
from itertools import chain

import chess
import chess.pgn
import requests

CHALLENGE_FIELDS = {"id", "rated", "variant", "perf", "speed", "timeControl", "color", "finalColor", "initialFen"}


class BotClient:
    def __init__(self, url, token):
        self.url, self.session = url, requests.Session()
        self.session.headers["Authorization"] = f"Bearer {token}"
        assert "bot:play" in self.post("/api/token/test", data=token)[token]["scopes"].split(",")
        self.profile = self.get("/api/account").json()
        assert (self.profile["title"], self.profile["perfs"]["blitz"]["rating"] > 0) == ("BOT", True)
        self.playing = {game["gameId"]: game["speed"] for game in self.get("/api/account/playing").json()["nowPlaying"]}
        self._event_stream = self.get("/api/stream/event", stream=True)
        self._events = lines_of(self._event_stream)

    def get(self, path, **options):
        reply = self.session.get(self.url + path, timeout=30, **options)
        reply.raise_for_status()
        return reply

    def post(self, path, **options):
        reply = self.session.post(self.url + path, timeout=30, **options)
        reply.raise_for_status()
        return reply.json()

    def hang_up(self):
        self._event_stream.close()

    def expect(self, kind):
        """The challenge or the game that the next event is about."""
        event = next(self._events)
        assert event["type"] == kind, event
        if kind.startswith("game"):
            game = event["game"]
            assert (game["id"], game["compat"]["bot"]) == (game["gameId"], True)
            assert {"isMyTurn", "secondsLeft", "color", "speed"} <= set(game)
            assert game["opponent"]["username"]
            return game
        challenge = event["challenge"]
        assert set(challenge) >= CHALLENGE_FIELDS
        assert (challenge["variant"]["key"], challenge["perf"]["name"].lower()) == ("standard", challenge["speed"])
        assert all(challenge[side]["name"] and challenge[side]["rating"] for side in ("challenger", "destUser"))
        return challenge

    def is_online(self, id):
        found = self.get("/api/users/status", params={"ids": id}).json()
        return bool(found and found[0].get("online"))

    def online_bots(self):
        return {bot["username"]: bot for bot in map(json.loads, self.get("/api/bot/online").text.splitlines())}

    def sit_down(self, game):
        """Returns gameFull, and every state from the one in it."""
        lines = self.get(f"/api/bot/game/stream/{game}", stream=True).iter_lines()
        full = json.loads(next(lines))
        assert (full["type"], full["id"], full["variant"]["name"]) == ("gameFull", game, "Standard")
        assert (full["initialFen"], type(full["createdAt"]), type(full["rated"])) == ("startpos", int, bool)
        assert self.profile["username"] in (full["white"]["name"], full["black"]["name"])
        return full, chain([full["state"]], map(json.loads, filter(None, lines)))

    def move(self, game, uci, *, offering=False):
        """Returns the status, since a refusal does not stop the bot."""
        address = f"{self.url}/api/bot/game/{game}/move/{uci}"
        return self.session.post(address, params={"offeringDraw": str(offering).lower()}, timeout=30).status_code

    def say(self, game, text):
        return self.post(f"/api/bot/game/{game}/chat", data={"room": "player", "text": text})

    def play(self, game, script):
        """Plays its side of the moves, sending each twice, and returns the game as the server exports it."""
        full, states = self.sit_down(game)
        is_white = full["white"]["name"] == self.profile["username"]
        for state in states:
            assert all(type(state[field]) is int for field in ("wtime", "btime", "winc", "binc"))
            played = state["moves"].split()
            if state["status"] != "started":
                self.say(game, "Good game!")
            elif (len(played) % 2 == 0) == is_white:
                if len(played) < 2:
                    self.say(game, "Hello!")
                assert [self.move(game, script.split()[len(played)]) for _ in range(2)] == [200, 400]
        return chess.pgn.read_game(io.StringIO(self.get(f"/game/export/{game}").text))


def lines_of(stream):
    return map(json.loads, filter(None, stream.iter_lines()))
