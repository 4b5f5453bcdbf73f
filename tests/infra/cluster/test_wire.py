"""Whatever is on the bus must come out the same on another node."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from flagfall.club.arenas.messages import Join as JoinArena
from flagfall.club.games.messages import Berserk
from flagfall.i18n import verbatim
from flagfall.infra.cluster import wire
from flagfall.infra.cluster.claims import OwnedElsewhere
from flagfall.infra.rooms.commands import RoomCommand
from flagfall.rules.game.invitation import Proposal
from flagfall.rules.refusal import Forbidden, Unavailable
from flagfall.rules.timing.control import TimeControl
from tests.support.games import SCHOLARS_MATE


def carried(message):
    return wire.unpacked(wire.decoded(wire.encoded(wire.Broadcast(1, 1, "topic", wire.packed(message)))).payload)


def test_every_kind_has_its_own_name_and_declared_types_that_can_be_decoded():
    for kind in [kind for kind in wire.kinds() if kind.__module__.startswith("flagfall.")]:
        assert wire.kind_named(wire.name_of(kind)) is kind
        msgspec.msgpack.Decoder(kind)
        if issubclass(kind, RoomCommand) and RoomCommand not in (kind, *kind.__bases__):
            msgspec.msgpack.Decoder(wire.reply_type(kind))


class Join(RoomCommand[int], frozen=True):
    table: int


def test_two_features_can_each_have_a_join():
    for command in Join(7), JoinArena("arena", "ada", 1500):
        assert carried(command) == command
    assert (wire.reply_type(Join), wire.reply_type(JoinArena)) == (int, type(None))


@pytest.mark.anyio
async def test_an_evenings_commands_replies_and_events_arrive_unchanged(evening):
    bus, passed, send = evening.club.bus, [], evening.club.bus.send

    async def watched(command):
        reply = await send(command)
        done = wire.decoded(wire.encoded(wire.Success(1, 1, wire.raw(reply))))
        passed.extend([(command, carried(command)), (reply, wire.reply_to(command, done))])
        return reply

    bus.send, bus.relay = watched, lambda _, event: passed.append((event, carried(event)))
    one, two = await evening.people("One", "Two")
    arena = await evening.arena(one, two, berserk=True)
    game, white, black = await evening.next_game(one, two)
    await evening.club.bus.send(Berserk(game, white.id))
    await evening.play(game, white, black, SCHOLARS_MATE)
    await evening.club.arenas.end(evening.organiser, arena, void=False)
    await evening.arena_when(arena, lambda view: view.podium)
    invitation = await evening.club.invitations.invite(one, two.id, Proposal(TimeControl.parse("3 days"), None, True))
    await evening.club.invitations.accept(two, invitation.id)
    await evening.club.games.look(invitation.id)

    assert [arrived for _, arrived in passed] == [sent for sent, _ in passed]
    kinds = {type(sent).__name__ for sent, _ in passed}
    assert kinds >= {"Moved", "GameView", "GameEnded", "ArenaView", "InvitationChanged", "CorrespondenceChanged"}


def test_a_long_packet_is_compressed():
    packet = wire.Failure(1, 1, "Refused", verbatim("long " * 100_000))
    assert len(data := wire.encoded(packet)) < 10_000
    assert wire.decoded(data) == packet


@pytest.mark.parametrize(("error", "kind"), [(Forbidden(verbatim("No.")), Forbidden), (OwnedElsewhere(1), Unavailable)])
def test_a_refusal_keeps_its_public_kind_and_its_words(error, kind):
    arrived = wire.refusal_in(wire.Failure(1, 1, wire.kind_of_refusal(error), error.message))
    assert (type(arrived), str(arrived)) == (kind, str(error))


@given(st.lists(st.binary(max_size=290), min_size=1))
def test_bundles_keep_every_packet_in_order_and_stay_within_the_limit(packets):
    bundles = list(wire.bundles(packets, 300))
    assert [packet for bundle in bundles for packet in wire.packets_in(bundle)] == packets
    assert max(map(len, bundles)) <= 300
