"""What the clock keeps across tabs, Back and links."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser.clock_page import DEVICE, NOON, ClockPage

DAY = 24 * 3_600_000


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def table(device):
    return ClockPage(device("/healthz", **DEVICE))


def save_as(table, name):
    table.click("Set time")
    table.page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    table.page.get_by_label("Name, to save it").fill(name)
    link = table.page.get_by_label("Link to this setting").input_value()
    table.click("Use this setting")
    return link


def saved_names(table):
    return table.page.locator("#saved-list button:first-child").all_inner_texts()


def test_two_tabs_keep_each_others_settings_and_their_own_sides(table):
    table.open("/clock?tc=3%2B2")
    second = ClockPage(table.page.context.new_page(), install=False).open("/clock?tc=1%2B0")
    save_as(table, "Blitz")
    second.click("Swap sides")
    save_as(second, "Bullet")
    table.reload()
    assert table.page.locator(".far").get_attribute("id") == "black"
    table.click("Set time")
    assert saved_names(table) == ["Blitz", "Bullet"]
    table.double_tap("Delete Blitz")
    assert saved_names(table) == ["Bullet"]


def test_a_used_name_is_replaced_only_after_asking(table):
    save_as(table.open("/clock?tc=3%2B2"), "Club")
    save_as(table.open("/clock?tc=10%2B0"), "Club")
    assert table.text("#replaced") == "“Club” is already saved, as 3+2."
    table.click("Keep it", "Club")
    assert table.times == ("3:02", "3:02")
    save_as(table.open("/clock?tc=10%2B0"), "Club")
    table.click("Yes, replace", "Set time", "1+0", "Set time", "Club")
    assert table.times == ("10:00", "10:00")


@pytest.mark.parametrize(
    "tc", ["3s%2B0 d5", "7 sec hourglass", "White 1000 moves/7.001s%2B0.5s, 1min%2B0, Black 0%2B1"]
)
def test_whatever_runs_can_be_saved_and_shared(table, device, tc):
    shown = table.open(f"/clock?tc={tc}").text("#setting")
    link = save_as(table, "Mine")
    assert table.text("#setting") == f"Mine: {shown}"
    expect(device(link).locator("#setting")).to_have_text(f"Mine: {shown}")


def test_back_returns_to_the_game_that_was_there(table):
    table.open("/clock").play(0, 10_000)
    table.click("Pause")
    table.open("/clock?tc=1%2B0").play(0, 5000)
    table.click("Pause")
    table.page.go_back()
    expect(table.timer("white")).to_have_text("4:56")
    table.page.go_forward()
    expect(table.timer("white")).to_have_text("0:55")


@pytest.mark.parametrize("elsewhere", [True, False])
def test_a_link_does_not_open_yesterdays_flagged_game(table, elsewhere):
    table.open("/clock?tc=1%2B0").play(0, 61_000)
    table.reload()
    assert table.times == ("0.0", "1:00")
    if elsewhere:
        table.page.goto("/healthz")
    table.wait(DAY)
    assert table.open("/clock?tc=1%2B0").times == ("1:00", "1:00")


def test_a_link_goes_on_with_a_game_in_play_and_offers_an_older_one(table):
    table.open("/clock?tc=1%2B0").play(0, 5000)
    table.click("Pause")
    for gap, white in ((60_000, "0:55"), (DAY, "1:00")):
        table.page.goto("/healthz")
        table.wait(gap)
        assert table.open("/clock?tc=1%2B0").times == (white, "1:00")
    table.click("Back to the last game: 1+0 (White 0:55, Black 1:00)", "Resume")
    assert (table.times, table.lit) == (("0:55", "1:00"), "black")


@pytest.mark.parametrize(("place", "address"), [("localStorage", "/clock"), ("sessionStorage", "/clock?tc=3%2B0")])
def test_what_the_first_release_stored_opens(table, place, address):
    periods = [{"base": 180_000, "increment": 0, "delay": 0, "moves": None}]
    control = {"white": periods, "black": periods, "hourglass": False}
    setting = {"control": control, "increment": "before", "oneFigure": False, "name": "", "text": "3+0"}

    def state(turn, black, moves):
        clocks = {"time": {"white": 170_000, "black": black}, "moves": {"white": moves, "black": 0}}
        return {**clocks, "turn": turn, "delay": 0, "spent": 10_000, "since": None, "fellAt": None}

    game = {"setting": setting, "state": state("black", 170_000, 1), "history": [state("white", 180_000, 0)]}
    kept = {"game": game, "anchor": {"at": 0, "wall": NOON.timestamp() * 1000 - DAY}}
    preferences = {"whiteIsFar": True, "saved": [{**setting, "name": "Old"}]}
    store = "([place, key, text]) => window[place].setItem(`flagfall-clock-${key}-1`, text)"
    table.page.evaluate(store, [place, "game", json.dumps(kept)])
    table.page.evaluate(store, ["localStorage", "preferences", json.dumps(preferences)])
    assert table.open(address).times == ("2:50", "2:50")
    assert table.page.locator(".far").get_attribute("id") == "white"
    table.click("Arbiter", "+1 min for White", "Undo the last press", "Close", "Set time")
    assert (table.times, saved_names(table)) == (("3:50", "3:00"), ["Old"])


def test_a_page_that_the_browser_held_for_back_catches_up_with_its_game(table):
    """The test browser holds no pages, so the events are sent by hand and a later page's work is put in storage."""
    table.open("/clock?tc=1%2B0").play(0, 5000)
    table.click("Pause")
    table.page.evaluate("""() => {
        dispatchEvent(new Event("pagehide"));
        const key = `flagfall-clock-game-1:${history.state.game}`;
        const kept = JSON.parse(sessionStorage.getItem(key));
        kept.game.state.time.black = 30000;
        sessionStorage.setItem(key, JSON.stringify(kept));
        document.dispatchEvent(new Event("visibilitychange"));
        dispatchEvent(new Event("pageshow"));
    }""")
    assert table.times == ("0:55", "0:30")
