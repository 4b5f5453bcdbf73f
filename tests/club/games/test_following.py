import pytest

from flagfall.club.games.following import Follower
from flagfall.club.games.messages import GameView, game_topic
from flagfall.infra.bus.delivery import Missed
from tests.support.in_process_club import eventually

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("how_it_is_noticed", ["the next move", "Missed"])
async def test_follower_drops_repeats_and_catches_up_after_a_lost_move(evening, how_it_is_noticed):
    people = await evening.people("One", "Two")
    await evening.arena(*people)
    game, white, black = await evening.next_game(*people)
    sent, told = [], []
    follower = Follower(evening.club.bus, game)
    follower.start(await evening.club.games.look(game), told.append)
    with evening.club.bus.listening(game_topic(game), sent.append):
        await evening.play(game, white, black, "e2e4 e7e5 g1f3")
    for event in sent[0], sent[0], Missed() if how_it_is_noticed == "Missed" else sent[2]:
        follower.hear(event)
    assert told[1:] == sent[:1]

    async def caught_up():
        return told[2:]

    (view,) = await eventually(caught_up)
    assert isinstance(view, GameView) and view.moves == ("e2e4", "e7e5", "g1f3")
    follower.hear(sent[1])
    assert len(told) == 3
