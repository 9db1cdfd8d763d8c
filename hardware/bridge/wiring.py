"""Checks a part against the Pico's pins, by noting what its driver asks for."""

from typing import TypeVar

from hardware.bridge import pinout
from hardware.bridge.buses import Bridge
from hardware.bridge.wires import Dimmers, I2cChip, Wires
from hardware.settings import Claim, WiredSettings

W = TypeVar("W", bound=Wires)


class _Survey(Bridge):
    def __init__(self) -> None:
        super().__init__()
        self.wires: list[Wires] = []

    def _lend(self, wires: W) -> W:
        self.wires.append(wires)
        return wires


def claims(part: WiredSettings) -> list[Claim]:
    """What the part takes of the Pico, or a `ValueError` with the fix. No device is touched."""
    survey = _Survey()
    part.build(survey)
    own = part.claims()
    keys = {claim.resource: claim.key for claim in own}
    found = []
    for wires in survey.wires:
        for pin in wires.pins:
            is_shared = pin in wires.shared
            key = "bus" if is_shared else keys.get(f"GPIO{pin}", wires.KEY)
            found.append(Claim(key, pinout.name(pin), is_shared))
            if isinstance(wires, Dimmers) and pinout.pwm_channel(pin) + 16 in pinout.PINS:
                twins = pinout.pwm_channel(pin), pinout.pwm_channel(pin) + 16
                found.append(Claim(key, "the PWM channel of GP{} and GP{}".format(*twins)))
    if any(isinstance(wires, I2cChip) for wires in survey.wires):
        found += [claim for claim in own if claim.resource.startswith("I2C address")]
    return found
