"""Which nodes are alive. Silence is counted in this node's own checks, so its own stall makes no other look dead."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flagfall.infra.cluster.lease_queries import Member

BEAT_SECONDS = 0.5
SUSPECT_AFTER = 3
DEAD_AFTER = 8
"""How many checks, a beat apart, found no new beat."""


@dataclass(slots=True)
class Peer:
    beats: int
    beat_after: int
    """Its last beat came after this instant, on this node's clock."""
    silent: int = 0


class PeerChanges(NamedTuple):
    suspect: dict[int, int]
    """Nodes that have just gone silent or vanished, each with an instant at which it was still well."""
    dead: list[int]
    gone: list[int]
    """Retired since the last check, by whichever node."""


class Peers:
    def __init__(self, own: int, now: int) -> None:
        self._own, self._looked_at = own, now
        self.others: dict[int, Peer] = {}
        self.trusted = [own]

    def saw(self, members: Sequence[Member], now: int) -> PeerChanges:
        beats = {member.epoch: member.beats for member in members if member.epoch != self._own}
        gone = {epoch: peer for epoch, peer in self.others.items() if epoch not in beats}
        suspect = {epoch: peer.beat_after for epoch, peer in gone.items() if peer.silent < SUSPECT_AFTER}
        self.others = {epoch: self._after(epoch, count) for epoch, count in beats.items()}
        self._looked_at = now
        # A node's first beat comes only once it is listening.
        well = (epoch for epoch, peer in self.others.items() if peer.beats and peer.silent < SUSPECT_AFTER)
        self.trusted = sorted([self._own, *well])
        suspect |= {epoch: peer.beat_after for epoch, peer in self.others.items() if peer.silent == SUSPECT_AFTER}
        return PeerChanges(
            suspect, [epoch for epoch, peer in self.others.items() if peer.silent >= DEAD_AFTER], [*gone]
        )

    def chosen_for(self, room: str) -> int:
        """Where a room with no owner should go. Nodes mostly agree on it, and the lease decides when they do not."""
        return self.trusted[zlib.crc32(room.encode()) % len(self.trusted)]

    def _after(self, epoch: int, beats: int) -> Peer:
        known = self.others.get(epoch)
        if known is None or known.beats != beats:
            return Peer(beats, self._looked_at)
        return Peer(beats, known.beat_after, known.silent + 1)
