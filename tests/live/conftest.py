import pytest

from tests.support.evening import Evening


@pytest.fixture
async def evening(engine, caplog):
    evening = Evening(engine)
    await evening.open()
    yield evening
    await evening.close()
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def table(evening):
    """A game under way, White to play move two, as the arena, the game, White and Black."""
    people = await evening.people("One", "Two")
    arena = await evening.arena(*people)
    game, white, black = await evening.next_game(*people)
    await evening.play(game, white, black, "f2f3 e7e5")
    return arena, game, white, black
