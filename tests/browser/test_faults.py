from playwright.sync_api import expect

from tests.support.browser.pages import moves, play, tap
from tests.support.faults import full_disk


def test_page_says_that_the_disk_is_full_keeps_its_position_and_takes_the_move_afterwards(server, pair):
    white, black = pair()
    play(white, black, "e2e4 e7e5")
    clock = white.get_by_role("timer", name="White")
    with full_disk(server):
        tap(white, "g1f3")
        for page in white, black:
            expect(page.get_by_text("Play is paused, and nobody loses time.")).to_contain_text("disk")
        held = clock.inner_text()
        white.wait_for_timeout(1500)
        assert clock.inner_text() == held
        expect(moves(white)).to_have_count(2)
        black.reload()
        expect(black.get_by_text("Play is paused")).to_be_visible()
    expect(white.get_by_text("Play is paused")).to_be_hidden()
    expect(white.get_by_text("Your clock starts in")).to_be_visible()
    play(white, black, "g1f3 b8c6")
    expect(moves(white)).to_have_count(4)
