import pytest


@pytest.fixture
async def table(evening):
    """A game under way, White to play move two, as the arena, the game, White and Black."""
    people = await evening.people("One", "Two")
    arena = await evening.arena(*people)
    game, white, black = await evening.next_game(*people)
    await evening.play(game, white, black, "f2f3 e7e5")
    return arena, game, white, black
