"""The `[scanner]` table of the config file."""

from typing import Annotated, Literal

import msgspec

from hardware.ports import Scanner
from hardware.settings import Claim, PartSettings
from hardware.tags import Format

HEADER_UARTS = ("/dev/ttyAMA0", "/dev/serial0", "/dev/ttyS0")
"""The names that the serial port on GPIO14 and GPIO15 goes by."""

_Name = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")]


class _SerialSettings(PartSettings, frozen=True, kw_only=True):
    port: _Name

    def claims(self) -> list[Claim]:
        if self.port in HEADER_UARTS:
            return [Claim("port", "GPIO14"), Claim("port", "GPIO15")]
        return []


class Pn532Settings(_SerialSettings, tag="pn532", frozen=True, kw_only=True):
    retries: Annotated[int, msgspec.Meta(ge=1, le=60)] = 40
    """How often the chip looks for a card before it answers that there is none.

    At 5 ms a look, many more would outlast the driver's wait for that answer.
    """

    def build(self) -> Scanner:
        from hardware.scanners.pn532 import Pn532Scanner

        return Pn532Scanner(self.port, self.retries)


class Em4100Settings(_SerialSettings, tag="em4100", frozen=True, kw_only=True):
    def build(self) -> Scanner:
        from hardware.scanners.em4100 import Em4100Scanner

        return Em4100Scanner(self.port)


class LinesSettings(_SerialSettings, tag="lines", frozen=True, kw_only=True):
    baud: Annotated[int, msgspec.Meta(ge=1200, le=921600)] = 9600
    format: Format = "hex"

    def build(self) -> Scanner:
        from hardware.scanners.lines import LinesScanner

        return LinesScanner(self.port, self.baud, self.format)


class WedgeSettings(PartSettings, tag="wedge", frozen=True, kw_only=True):
    device: _Name
    """A path under /dev/input/by-id or by-path, a `vendor:product` pair, or the device's name."""
    layout: Literal["us", "uk", "fr", "de"] = "us"
    format: Format = "hex"

    def __post_init__(self) -> None:
        if self.device.startswith("/dev/input/event"):
            raise ValueError(
                f"device {self.device} may be someone's keyboard after the next reboot; "
                "use the scanner's path under /dev/input/by-id"
            )

    def build(self) -> Scanner:
        from hardware.scanners.wedge import WedgeScanner

        return WedgeScanner(self.device, self.layout, self.format)


ScannerSettings = Pn532Settings | Em4100Settings | LinesSettings | WedgeSettings
