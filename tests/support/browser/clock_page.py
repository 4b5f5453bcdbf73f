"""The over-the-board clock's page, under a clock that the test controls."""

from datetime import UTC, datetime

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
DEVICE = {"timezone_id": "UTC", "locale": "en-GB"}


class ClockPage:
    def __init__(self, page, install=True):
        """The controlled clock belongs to the whole device, so a second tab does not install it."""
        self.page = page
        if install:
            page.clock.install(time=NOON.timestamp() - 3600)
            page.clock.pause_at(NOON)

    def open(self, address):
        self.page.goto(address)
        self.page.locator("#clock").wait_for()
        return self

    def reload(self):
        self.page.reload()
        self.page.locator("#clock").wait_for()

    def timer(self, side):
        return self.page.get_by_role("timer", name=side.title(), exact=True)

    @property
    def times(self):
        return self.timer("white").inner_text(), self.timer("black").inner_text()

    @property
    def lit(self):
        return self.page.evaluate("[...document.querySelectorAll('.running')].map(half => half.id).join()")

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def wait(self, ms):
        """Timers fire once at the end, as in a throttled tab, so whatever counted ticks would be wrong."""
        self.page.clock.fast_forward(ms)

    def key(self, key):
        self.page.keyboard.press(key)

    def play(self, *thoughts):
        for thought in thoughts:
            if thought:
                self.wait(thought)
            self.key("Space")

    def centre(self, side):
        box = self.page.locator(f"#{side}").bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(self, side):
        self.page.touchscreen.tap(**self.centre(side))

    def click(self, *names):
        """By the keyboard, since no time passes here and two touches on one spot would be a double tap."""
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).press("Enter")

    def double_tap(self, name):
        """Two touches on the spot where the button is, and then long enough for the next to be a tap of its own."""
        button = self.page.get_by_role("button", name=name, exact=True)
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        for gap in (150, 850):
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.wait(gap)

    def shift_time_of_day(self, ms):
        """Leaves `performance.now()` where it is, as sleep does too."""
        self.page.clock.set_system_time((self.page.evaluate("Date.now()") + ms) / 1000)

    def set_hidden(self, hidden):
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
