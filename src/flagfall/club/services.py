"""The use cases of one club, gathered for the web layer."""

from collections.abc import Callable

from flagfall.bus.delivery import Bus
from flagfall.club.arenas import Arenas
from flagfall.club.games import Games
from flagfall.club.people import People
from flagfall.club.preferences import Settings
from flagfall.club.signin import SignIn
from flagfall.club.single_games import SingleGames
from flagfall.store.access import Store


class Club:
    def __init__(self, store: Store, bus: Bus, now: Callable[[], int]) -> None:
        self.bus = bus
        self.now = now
        self.sign_in = SignIn(store, bus, now)
        self.people = People(store, bus, now)
        self.settings = Settings(store)
        self.arenas = Arenas(store, bus, now)
        self.games = Games(store, bus)
        self.single_games = SingleGames(store, bus, now, self.arenas)
