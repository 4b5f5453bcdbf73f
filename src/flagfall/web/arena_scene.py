"""The live parts of an arena's pages. The same HTML serves the first load and every update."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from flagfall.arena.entrant import Status
from flagfall.bus.arenas import ArenaView, Standing
from flagfall.club.people import Player, with_names_replaced
from flagfall.club.services import Club
from flagfall.house.roster import BY_ID
from flagfall.web.render import fragment

MOST_BOARDS = 6


class Layout(StrEnum):
    ARENA = "arena"
    PROJECTOR = "projector"
    DESK = "desk"
    GAME = "game"
    """Only the player's own line, under a board."""


SHARED_PARTS = {
    Layout.ARENA: ("countdown", "podium", "standings", "boards"),
    Layout.PROJECTOR: ("countdown", "podium", "standings"),
    Layout.DESK: ("countdown", "controls", "entrants"),
    Layout.GAME: (),
}
OWN_PART = {Layout.ARENA: "entry", Layout.GAME: "strip"}
ROWS_A_PAGE = {Layout.ARENA: 30, Layout.PROJECTOR: 12, Layout.DESK: 100, Layout.GAME: 1}


@dataclass(frozen=True, slots=True)
class Screen:
    layout: Layout
    page: int = 1


class Scene:
    """An arena at one moment. What all viewers of a screen share is rendered once.

    So it shows only the games that all who may see the arena may see, and is rendered again only for other names.
    """

    def __init__(self, view: ArenaView, now: int) -> None:
        self.view, self._now = view, now
        self._places = {standing.player: standing for standing in view.standings}
        self._shared: dict[tuple[Screen, frozenset[str], bool], dict[str, str]] = {}
        self._hidden: set[str] | None = None

    @classmethod
    async def of(cls, club: Club, arena: str) -> Self:
        return cls(await club.arenas.look(arena), club.now())

    async def shared_parts(
        self, club: Club, screen: Screen, viewer: Player | None, replaced: Collection[str]
    ) -> dict[str, str]:
        """`replaced` holds the players whose names the viewer has replaced."""
        if not SHARED_PARTS[screen.layout]:
            return {}
        # The whole room reads a projector, whoever opened it.
        real = {} if screen.layout is Layout.PROJECTOR else await club.arenas.real_names(viewer, self.view.plan)
        replaced = frozenset(id for id in replaced if id in self._places or id in self.view.removed)
        key = screen, replaced, bool(real)
        if key not in self._shared:
            self._shared[key] = await self._render_shared(club, screen, replaced, real)
        return self._shared[key]

    def own_part(self, layout: Layout, viewer: Player | None) -> dict[str, str]:
        if layout not in OWN_PART:
            return {}
        name, me = OWN_PART[layout], self._place_of(viewer)
        removed = viewer is not None and viewer.id in self.view.removed
        return {name: fragment(f"arena/{name}.html", arena=self.view, viewer=viewer, me=me, removed=removed)}

    def own_key(self, layout: Layout, viewer: Player | None) -> Hashable:
        """Changes whenever `own_part` would, and is far cheaper to find."""
        view, me = self.view, self._place_of(viewer)
        common = view.phase, view.frozen, view.frozen or view.ends_at, view.removed
        if me is None:
            return common
        mid_game = layout is Layout.GAME and me.status is Status.PLAYING
        return common, me.status, me.paused, me.game, me.sheet.points, mid_game or (me.rank, len(view.under_way))

    def _place_of(self, viewer: Player | None) -> Standing | None:
        return self._places.get(viewer.id) if viewer else None

    async def _render_shared(
        self, club: Club, screen: Screen, replaced: Collection[str], real: Mapping[str, str]
    ) -> dict[str, str]:
        view, names, size = self.view, SHARED_PARTS[screen.layout], ROWS_A_PAGE[screen.layout]
        pages = max(1, -(-len(view.standings) // size))
        page = min(max(screen.page, 1), pages)
        rows = view.standings[(page - 1) * size : page * size]
        if self._hidden is None:
            self._hidden = await club.privacy.hidden_in(view.plan.id)
        on_show = [pairing.game for pairing in view.under_way if pairing.game not in self._hidden]
        boards = [await club.games.look(game) for game in on_show[:MOST_BOARDS] if "boards" in names]
        shown = {standing.player for standing in (*rows, *view.podium)} | {id for b in boards for id in b.terms.players}
        people = with_names_replaced(await club.people.by_ids(shown | set(view.removed)), replaced)
        values = {
            "arena": view,
            "layout": screen.layout,
            "rows": rows,
            "page": page,
            "pages": pages,
            "boards": boards,
            "hidden": self._hidden,
            "on_show": on_show,
            "people": {id: replace(p, name=f"{real[id]} ({p.name})") if id in real else p for id, p in people.items()},
            "counts": Counter(standing.status for standing in view.standings if standing.player not in BY_ID),
            "now": self._now,
        }
        return {name: fragment(f"arena/{name}.html", **values) for name in names}
