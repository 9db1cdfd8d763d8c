"""`eerie-box`, made patient enough for a Pico that is emulated at a thirtieth of its speed."""

import time
from unittest.mock import patch

from hardware.bridge.session import Session
from tests.bridge.laptop import run

PATIENT = {
    "hardware.bridge.session.WAITS": (20, 20, 20),
    "hardware.bridge.session.PING_EVERY": 1.0,
    "hardware.bridge.session.MOST_UNANSWERED_PINGS": 60,
    "hardware.bridge.finder.LISTENING_TIME": 60,
    "hardware.bridge.flash.GREETINGS": 10,
    "eerie_box.table.gestures.HOLD": 30,
}
post = Session.post


def post_twice_a_second(*arguments):
    post(*arguments)
    time.sleep(0.5)


if __name__ == "__main__":
    for name, value in PATIENT.items():
        patch(name, value).start()
    Session.post = post_twice_a_second
    run()
