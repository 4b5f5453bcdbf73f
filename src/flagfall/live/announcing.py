"""Telling a game's players, and the arenas, that it has begun or ended."""

from flagfall.bus.delivery import Bus, Event
from flagfall.bus.players import EVERYONE, CorrespondenceChanged, GameEnded, GameStarted, player_topic


def announce(bus: Bus, news: GameStarted | GameEnded) -> None:
    event: Event = news
    topics = [player_topic(player) for player in news.terms.players]
    if news.terms.is_correspondence:
        event = CorrespondenceChanged(news.seq, news.terms, "started" if isinstance(news, GameStarted) else "ended")
    else:
        topics.insert(0, EVERYONE)
    for topic in topics:
        bus.publish(topic, event)
