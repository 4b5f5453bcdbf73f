"""Games as PGN or JSON."""

from flagfall.club.archive import SPEEDS
from flagfall.web.api.exports import MOST_IDS
from flagfall.web.openapi.arenas import ARENA
from flagfall.web.openapi.game_shapes import ExportedGame
from flagfall.web.openapi.operation import PGN, Operation, choice, flag, json, lines, text, whole
from flagfall.web.openapi.players import NAME
from flagfall.web.openapi.playing import GAME

ONE, MANY = (PGN, json(ExportedGame)), (PGN, lines(ExportedGame))
BY_ACCEPT = "It answers in PGN, unless `Accept` names JSON or ndjson."
PARTS = (
    flag("moves", "Includes the moves.", default=True),
    flag("tags", "Includes PGN's tags.", default=True),
    flag("pgnInJson", "Adds `pgn` to JSON.", default=False),
    flag("lastFen", "Adds `lastFen` to JSON.", default=False),
)
CLOCKS = flag("clocks", "Includes `%clk`, or `clocks` in JSON.", default=True)

OPERATIONS = (
    Operation("GET /game/export/{game}", "exportGame", "Export a game", BY_ACCEPT, ONE, [GAME, *PARTS, CLOCKS]),
    Operation(
        "POST /api/games/export/_ids",
        "exportGames",
        "Export games by id",
        f"Those that are missing or hidden are left out. {BY_ACCEPT}",
        MANY,
        [*PARTS, CLOCKS],
        plain_body=f"Up to {MOST_IDS} ids, with commas between.",
    ),
    Operation(
        "GET /api/games/user/{name}",
        "exportPlayersGames",
        "Export a player's games",
        BY_ACCEPT,
        MANY,
        [
            NAME,
            whole("max", "The most to give.", (0,)),
            whole("since", "The earliest instant at which one began.", (0,)),
            whole("until", "The latest instant at which one began.", (0,)),
            text("vs", "The opponent's name."),
            choice("color", "The player's.", ("white", "black")),
            flag("rated", "Only rated games, or only unrated ones."),
            text("perfType", f"Any of {', '.join(f'`{speed}`' for speed in SPEEDS)}, with commas between."),
            flag("finished", "Includes finished games.", default=True),
            flag("ongoing", "Includes games under way.", default=False),
            flag("analysed", "True gives none, since no game here has an analysis.", default=False),
            choice("sort", "The order.", ("dateDesc", "dateAsc"), default="dateDesc"),
            *PARTS,
            CLOCKS,
        ],
    ),
    Operation(
        "GET /api/user/{name}/current-game",
        "exportCurrentGame",
        "Export a player's game under way, or else their last",
        BY_ACCEPT,
        ONE,
        [NAME, *PARTS, CLOCKS],
    ),
    Operation(
        "GET /api/tournament/{arena}/games",
        "exportArenasGames",
        "Export an arena's finished games",
        f"The newest is first, and they always have their clocks. {BY_ACCEPT}",
        MANY,
        [ARENA, text("player", "Only this player's games."), *PARTS],
    ),
)
