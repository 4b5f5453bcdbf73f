"""Accounts in the shape that Lichess's clients expect."""

from collections.abc import Sequence

from flagfall.club.people import Audience, Player, id_of
from flagfall.club.services import Club
from flagfall.rating.glicko import Rating
from flagfall.web.api.game_shapes import Json, user

LIVE_PERFS = ("live", "ultraBullet", "bullet", "blitz", "rapid", "classical")
"""They are all one rating here."""
CORRESPONDENCE = "correspondence"


async def accounts(club: Club, viewer: Player | None, people: Sequence[Player]) -> list[Json]:
    slow, now = await club.friends.correspondence_ratings([player.id for player in people]), club.now()

    def account(player: Player) -> Json:
        # The count and the deviation would tell how many games are hidden, and when they are played.
        in_full = player.audience is Audience.EVERYONE or player.id == id_of(viewer)
        perfs = dict.fromkeys(LIVE_PERFS, _perf(player.rating, now, in_full=in_full))
        return {
            **user(player, "username"),
            "house": player.is_house,
            "perfs": {**perfs, CORRESPONDENCE: _perf(slow[player.id], now, in_full=in_full)}
            if player.shows_rating
            else {},
            "createdAt": player.created_at,
            "url": f"/player/{player.id}",
        }

    return [account(player) for player in people]


def _perf(rating: Rating, now: int, *, in_full: bool) -> Json:
    telling = {"games": rating.games, "rd": round(rating.aged(now).deviation)}
    return {"rating": rating.shown, "prov": rating.is_provisional(now), **(telling if in_full else {})}
