"""Narrows a driver's complaint down to one cause, where the rest of the machine gives it away."""

from pathlib import Path

from eerie_box.doctor import machine
from eerie_box.doctor.findings import Finding
from eerie_box.doctor.survey import CANDLE_ADDRESSES, DISPLAY_ADDRESSES, Survey
from eerie_box.games.commands import listed
from eerie_box.table.replies import Fault
from hardware import i2c
from hardware.candles.settings import PCA9685_ALL_CALL, Pca9685Settings
from hardware.counters.settings import Ht16k33Settings
from hardware.scanners.discovery import leads_to
from hardware.scanners.settings import (
    HEADER_UARTS,
    Em4100Settings,
    LinesSettings,
    Pn532Settings,
    WedgeSettings,
)
from hardware.settings import PartSettings

SerialSettings = Pn532Settings | Em4100Settings | LinesSettings


def diagnose(
    part: PartSettings, fault: Fault | None, found: Survey, as_this_user: bool
) -> Finding | None:
    """What is wrong with a part, if anything. A service's groups are not `as_this_user`'s."""
    # A reader that only talks opens well enough beside a console, and then loses scans to it.
    if isinstance(part, SerialSettings) and (console := machine.console_on(Path(part.port))):
        return console
    if not fault:
        return None
    device = _device_of(part, found)
    if as_this_user and device and (barred := machine.barred_from(device)):
        return barred
    return _from_evidence(part, fault, found) or Finding(fault.problem, fault.fix)


def _device_of(part: PartSettings, found: Survey) -> Path | None:
    if isinstance(part, SerialSettings):
        return Path(part.port)
    if isinstance(part, WedgeSettings):
        return next((k.node for k in found.keyboards if leads_to(part.device, k.node)), None)
    if isinstance(part, Pca9685Settings | Ht16k33Settings):
        return i2c.DEVICES / f"i2c-{part.bus}"
    return None


def _from_evidence(part: PartSettings, fault: Fault, found: Survey) -> Finding | None:
    if isinstance(part, SerialSettings):
        return _another_port(part, fault, found)
    if isinstance(part, Pca9685Settings | Ht16k33Settings) and found.buses[part.bus] == []:
        return Finding(
            f"Nothing at all answers on I2C bus {part.bus}",
            "Check the wires that the boards share: 3.3 V, ground, SDA to header pin 3 and SCL to "
            "pin 5. SDA and SCL are not crossed",
        )
    if isinstance(part, Pca9685Settings):
        return _stray_candles(part, fault, found.answering(part.bus, CANDLE_ADDRESSES))
    if isinstance(part, Ht16k33Settings):
        return _stray_displays(part, fault, found)
    return None


def _another_port(part: SerialSettings, fault: Fault, found: Survey) -> Finding | None:
    on_usb = [port.port for port in found.ports if f"/dev/{port.node.name}" not in HEADER_UARTS]
    if not on_usb or any(leads_to(part.port, port.node) for port in found.ports):
        return None
    ports = listed([f'port = "{port}"' for port in on_usb], "or")
    return Finding(fault.problem, f"{fault.fix}. If the reader is on USB, try {ports}")


def _stray_candles(part: Pca9685Settings, fault: Fault, boards: list[int]) -> Finding | None:
    if not boards or part.address in boards:
        return None
    return Finding(
        f"{fault.problem}, but something does at {boards[0]:#04x}",
        f"If that is the PCA9685, write address = {boards[0]:#04x} in [candles]",
    )


def _stray_displays(part: Ht16k33Settings, fault: Fault, found: Survey) -> Finding | None:
    answering = found.answering(part.bus, DISPLAY_ADDRESSES)
    sides = {"left": part.left, "right": part.right}
    missing = {side: address for side, address in sides.items() if address not in answering}
    strays = [address for address in answering if address not in sides.values()]
    if not (missing and strays):
        return None
    # By now the candles' driver has told its PCA9685 to leave 0x70, so this is a display.
    if PCA9685_ALL_CALL in strays:
        jumpers = [f"{_jumpers(address)} on the {side} one" for side, address in missing.items()]
        return Finding(
            f"{fault.problem}. A display seems to be still at 0x70, where it clashes with a "
            "PCA9685 and with any other new display",
            f"With the power off, solder across {listed(jumpers)}",
        )
    keys = [f"{side} = {address:#04x}" for side, address in zip(missing, strays, strict=False)]
    return Finding(
        f"{fault.problem}, but something does at {listed([f'{a:#04x}' for a in strays])}",
        f"Check the display's jumpers, or write {listed(keys)} in [counters]",
    )


def _jumpers(address: int) -> str:
    return " + ".join(f"A{bit}" for bit in range(3) if address >> bit & 1)
