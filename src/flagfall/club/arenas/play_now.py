"""Where "Play now" takes a pupil. It is never the open arena."""

from flagfall.club.accounts.service import Player
from flagfall.club.arenas.service import Arenas, play_now_arena
from flagfall.club.games.service import Games
from flagfall.club.games.single_games import SingleGames
from flagfall.club.groups.service import Groups
from flagfall.club.settings.service import Settings
from flagfall.rules.house.roster import LADDER


class PupilSeats:
    def __init__(
        self, settings: Settings, groups: Groups, games: Games, single_games: SingleGames, arenas: Arenas
    ) -> None:
        self._settings, self._groups, self._games = settings, groups, games
        self._single_games, self._arenas = single_games, arenas

    async def seat(self, pupil: Player) -> str:
        """Enters the class's running tournament, or else starts a game against the nearest house player, if allowed.

        Returns the path to go to, which is the trainer's if there is nothing to play.
        """
        if view := play_now_arena(await self._arenas.open_to(pupil, await self._arenas.current_as(pupil)), pupil):
            await self._arenas.join(pupil, view.plan.id)
            return f"/arena/{view.plan.id}"
        if game := await self._games.current(pupil):
            return f"/game/{game.terms.id}"
        if not (await self._groups.permissions(pupil)).may_play_house:
            return "/train"
        nearest = min(LADDER, key=lambda character: abs(character.strength - pupil.rating.shown))
        control = (await self._settings.preferences()).play_now_control
        return f"/game/{(await self._single_games.against_house(pupil, nearest, None, control)).id}"
