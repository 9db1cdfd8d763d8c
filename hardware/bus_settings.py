"""What the tables of all parts on I2C have in common, and of all those on SPI."""

from pathlib import Path
from typing import Literal

from hardware.claims import I2cBusNumber, pin_claims
from hardware.settings import Claim, Pin, WiredSettings

_SPI_WIRES = {0: (9, 10, 11), 1: (19, 20, 21)}
_SPI_SELECTS = {0: (8, 7), 1: (18, 17, 16)}


class I2cSettings(WiredSettings, frozen=True, kw_only=True):
    bus: I2cBusNumber = 1

    def i2c_bus(self) -> int | None:
        return None if self.via else self.bus

    def device_path(self) -> Path | None:
        if self.via:
            return None
        from hardware import i2c

        return i2c.DEVICES / f"i2c-{self.bus}"


class SpiSettings(WiredSettings, frozen=True, kw_only=True):
    bus: Literal[0, 1] = 0
    cs: Pin | None = None
    """The pin that selects the chip, if it is not the bus's usual one."""

    def __post_init__(self) -> None:
        if not self.via and self._select not in _SPI_SELECTS[self.bus]:
            pins = " or ".join(map(str, _SPI_SELECTS[self.bus]))
            raise ValueError(
                f"`cs` is {self.cs}, but on a Pi's SPI bus {self.bus} it is GPIO {pins}"
            )

    @property
    def _select(self) -> int:
        return _SPI_SELECTS[self.bus][0] if self.cs is None else self.cs

    def claims(self) -> list[Claim]:
        wires = pin_claims("bus", _SPI_WIRES[self.bus], shared=True)
        return wires + pin_claims("cs", [self._select])

    def device_path(self) -> Path | None:
        if self.via:
            return None
        return Path(f"/dev/spidev{self.bus}.{_SPI_SELECTS[self.bus].index(self._select)}")
