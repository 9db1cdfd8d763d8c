"""The thread that keeps one set of buttons open."""

import threading

from hardware.device import Device
from hardware.ports import Buttons, EdgeListener, Polled
from hardware.worker import Worker

LONGEST_OPENING = 1.0
LOOK_AGAIN = 2.0


class ButtonLoop(Worker[Buttons]):
    def __init__(self, buttons: Device[Buttons], on_edge: EdgeListener) -> None:
        super().__init__(buttons, buttons.name)
        self._poll = buttons.part.poll if isinstance(buttons.part, Polled) else None
        self._tried = threading.Event()
        buttons.part.listen(on_edge)

    def start(self) -> None:
        """Returns once a press would be heard, unless the buttons are slow to open."""
        super().start()
        self._tried.wait(LONGEST_OPENING)

    def keep_open(self) -> None:
        """For a box with no threads, which must not wait on a poll."""
        self.device.use(lambda _: None)

    def turn(self) -> float:
        self.device.use(self._listen)
        self._tried.set()
        return self.device.retry_in or (0.0 if self._poll else LOOK_AGAIN)

    def _listen(self, _: Buttons) -> None:
        self._tried.set()
        if self._poll:
            self._poll()
