"""Setting up games through the API, with the real berserk client."""

from itertools import count

from tests.support.server import until

NUMBERS = count()


def new_arena(server, **options):
    organiser = server.client("Arbiter", organiser=True)
    wanted = {"clockTime": 3, "clockIncrement": 2, "minutes": 30, "waitMinutes": 0, "house": False, **options}
    return organiser, organiser.session.post(f"{server.url}/api/tournament", json=wanted).json()["id"]


def entrant(server, arena):
    """A client that is present, because its event stream is open."""
    name = f"Entrant {next(NUMBERS)}"
    client = server.client(name)
    client.name, client.presence = name, client.session.get(f"{server.url}/api/stream/event", stream=True)
    client.tournaments.join_arena(arena)
    return client


def paired(*clients):
    """Returns the game, White and Black."""
    games = {client: until(client.games.get_ongoing)[0] for client in clients}
    return games[clients[0]]["gameId"], *sorted(clients, key=lambda client: games[client]["color"], reverse=True)


def play(game, white, black, moves):
    for ply, uci in enumerate(moves.split()):
        (white, black)[ply % 2].board.make_move(game, uci)
