"""Telling a game's players, and the tournaments, that it has begun or ended."""

from flagfall.club.games.messages import CorrespondenceChanged, GameEnded, GameStarted
from flagfall.infra.bus.delivery import Bus, Event
from flagfall.infra.rooms.presence import EVERYONE, player_topic


def announce(bus: Bus, news: GameStarted | GameEnded) -> None:
    event: Event = news
    topics = [player_topic(player) for player in news.terms.players]
    if news.terms.is_correspondence:
        event = CorrespondenceChanged(news.seq, news.terms, "started" if isinstance(news, GameStarted) else "ended")
    else:
        topics.insert(0, EVERYONE)
    for topic in topics:
        bus.publish(topic, event)
