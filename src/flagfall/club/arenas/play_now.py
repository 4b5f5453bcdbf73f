"""Where "Play now" takes a pupil. It is never the open arena."""

from flagfall.club.accounts.service import Player
from flagfall.club.arenas.service import play_now_arena
from flagfall.club.services import Club
from flagfall.rules.house.roster import LADDER


async def seat_pupil(club: Club, pupil: Player) -> str:
    """Enters the class's running tournament, or else starts a game against the nearest house player if that is allowed.

    Returns the path to go to, which is the trainer's if there is nothing to play.
    """
    if view := play_now_arena(await club.arenas.open_to(pupil, await club.arenas.current_as(pupil)), pupil):
        await club.arenas.join(pupil, view.plan.id)
        return f"/arena/{view.plan.id}"
    if game := await club.games.current(pupil):
        return f"/game/{game.terms.id}"
    if not (await club.people.schooling(pupil)).may_play_house:
        return "/train"
    nearest = min(LADDER, key=lambda character: abs(character.strength - pupil.rating.shown))
    control = (await club.settings.preferences()).play_now_control
    return f"/game/{(await club.single_games.against_house(pupil, nearest, None, control)).id}"
