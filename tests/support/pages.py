"""Using the pages as a person does."""

import re
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
GAME = re.compile(r"/game/\w+$")


def press(page, name):
    """Leaves a person's pause afterwards, since the pages drop a double tap."""
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_timeout(650)


def sign_up(page, name, button="Come in", strength="Casual"):
    page.get_by_label("Your name").fill(name)
    page.get_by_label(strength).check()
    press(page, button)


def colour(page):
    return page.locator("#game").get_attribute("data-colour")


def white_first(*pages):
    for page in pages:
        page.wait_for_url(GAME)
        expect(page.locator("cg-board piece").first).to_be_visible()
    return sorted(pages, key=colour, reverse=True)


def centre(page, square):
    box = page.locator("cg-board").bounding_box()
    file, row = "abcdefgh".index(square[0]), 8 - int(square[1])
    if colour(page) == "black":
        file, row = 7 - file, 7 - row
    return box["x"] + box["width"] * (file + 0.5) / 8, box["y"] + box["height"] * (row + 0.5) / 8


def tap(page, uci):
    page.evaluate("scrollTo(0, 0)")
    for square in (uci[:2], uci[2:4]):
        page.touchscreen.tap(*centre(page, square))


def drag(page, uci):
    page.mouse.move(*centre(page, uci[:2]))
    page.mouse.down()
    page.mouse.move(*centre(page, uci[2:4]), steps=4)
    page.wait_for_timeout(50)
    page.mouse.up()


def type_move(page, text):
    page.get_by_label("Type a move").fill(text)
    page.keyboard.press("Enter")


def moves(page):
    return page.locator("#moves button")


def play(white, black, line, how=tap):
    for uci in line.split():
        played = moves(white).count()
        how((white, black)[played % 2], uci)
        for page in (white, black):
            expect(moves(page)).to_have_count(played + 1)


def resign(page):
    """Taps one spot twice, as a finger does."""
    page.get_by_role("button", name="Resign").scroll_into_view_if_needed()
    box = page.get_by_role("button", name="Resign").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(400)


def accessibility_faults(page):
    page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    # The board's coordinates are drawn over a picture, and hidden from assistive technology.
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"], "preload": False}
    found = page.evaluate("options => axe.run({exclude: ['coords']}, options)", options)
    return [(fault["id"], [node["html"][:120] for node in fault["nodes"]]) for fault in found["violations"]]
