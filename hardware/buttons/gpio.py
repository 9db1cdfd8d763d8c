"""Push buttons, each between a GPIO pin and ground."""

import logging
from collections.abc import Mapping

from gpiozero import DigitalInputDevice

from hardware import gpio
from hardware.ports import Button, EdgeListener

log = logging.getLogger(__name__)

# lgpio holds an edge back this long, and drops a shorter press altogether.
BOUNCE_TIME = 0.01


class GpioButtons:
    def __init__(self, pins: Mapping[Button, int]) -> None:
        self._pins = pins
        self._inputs: list[DigitalInputDevice] = []
        self._on_edge: EdgeListener | None = None

    def listen(self, on_edge: EdgeListener) -> None:
        self._on_edge = on_edge

    def open(self) -> None:
        # lgpio leaks a little for each pin that it stops watching, which would add up over
        # days of retries if the good pins were watched before a busy one was found.
        gpio.request(self._pins.values())
        for button, pin in self._pins.items():
            self._watch(button, pin)

    def close(self) -> None:
        gpio.release(self._inputs)

    def _watch(self, button: Button, pin: int) -> None:
        # gpiozero's own Button would add a thread apiece, to time holds that we time ourselves.
        switch = gpio.claim(DigitalInputDevice, pin, pull_up=True, bounce_time=BOUNCE_TIME)
        self._inputs.append(switch)
        switch.when_activated = lambda: self._report(button, True)
        switch.when_deactivated = lambda: self._report(button, False)

    def _report(self, button: Button, is_down: bool) -> None:
        try:
            if self._on_edge:
                self._on_edge(button, is_down)
        except Exception:
            # All buttons share one lgpio thread, which an exception would end for good.
            log.exception("The listener for the %s button failed", button)
