"""Real touches in Chromium, which scroll and fling as a phone's do."""

import time


class Finger:
    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, when, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.session.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": touches, "timestamp": when},
        )

    def drag(self, start, by, *, steps=8, fling=False):
        """Unless it flings, the finger comes to rest before it lifts."""
        (x, y), (across, down), now = start, by, time.time()
        self.send("touchStart", now, start)
        for step in range(1, steps + 1):
            point = (x + across * step / steps, y + down * step / steps)
            self.send("touchMove", now + 0.008 * step, point)
        self.send("touchEnd", now + 0.008 * steps + (0 if fling else 0.2))

    def tap(self, point):
        self.send("touchStart", time.time(), point)
        self.send("touchEnd", time.time())


def point_in(element, across=0.5, down=0.5):
    box = element.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]
