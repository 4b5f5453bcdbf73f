"""A new kind of room needs nothing but its own code and one call of `register`."""

from typing import ClassVar

import pytest

from flagfall.cli.folder import opened_club
from flagfall.infra.bus.delivery import Bus
from flagfall.infra.db.store import Store
from flagfall.infra.rooms.commands import RoomCommand, RoomName
from flagfall.infra.rooms.host import Host
from flagfall.infra.rooms.room import Outage, Room
from flagfall.infra.rooms.timekeeper import Timekeeper

pytestmark = pytest.mark.anyio


class Join(RoomCommand[list], frozen=True):
    service: ClassVar[str] = "quizzes"
    quiz: str

    @property
    def room(self):
        return self.quiz


class Quiz(Room):
    is_over = False

    async def load(self, now):
        self.heard = []

    async def handle(self, message, now):
        self.heard.append(type(message))
        return list(self.heard)


@pytest.fixture
async def host(tmp_path):
    with opened_club(tmp_path) as engine:
        host = Host(Store(engine), Bus(), Timekeeper(lambda: 1, lambda: 1), None, None)
        host.register(Join.service, Quiz, lambda connection: ["old"])
        yield host
        host.drop_rooms()
        await host.store.close()


async def test_registered_kind_is_brought_back_after_a_restart_and_answers_on_the_bus(host):
    await host.recover()
    assert await host.bus.send(Join("old")) == [Outage, Join]
    assert await host.bus.send(Join("new")) == [Join]
    assert await host.store.read(host.unfinished) == [RoomName("quizzes", "old")]


@pytest.mark.parametrize(("has_clocks", "heard"), [(True, 4), (False, 2)])
async def test_every_room_hears_of_an_outage_but_only_one_with_clocks_of_a_stall(host, monkeypatch, has_clocks, heard):
    monkeypatch.setattr(Quiz, "has_clocks", has_clocks)
    host.kinds["quizzes"].room("new")
    host.time.on_stall(0, 1)
    host.time.on_outage(0)
    host.heartbeat.health.stopping()
    assert len(await host.bus.send(Join("new"))) == heard


async def test_two_kinds_cannot_share_a_name(host):
    with pytest.raises(ValueError, match="quizzes"):
        host.register("quizzes", Quiz, lambda connection: [])
