"""The `[counters]` table of the config file."""

from typing import Annotated, TypeAlias

import msgspec

from hardware.claims import I2cBusNumber, i2c_claims, pin_claims
from hardware.ports import Counters
from hardware.settings import Claim, PartSettings, Pin

RamOffset = Annotated[int, msgspec.Meta(ge=0, le=15)]
Row = Annotated[tuple[Pin, ...], msgspec.Meta(min_length=1)]


class Ht16k33Settings(PartSettings, tag="ht16k33", frozen=True, kw_only=True):
    bus: I2cBusNumber = 1
    left: int = 0x71
    right: int = 0x72
    brightness: Annotated[int, msgspec.Meta(ge=0, le=15)] = 2
    digits: tuple[RamOffset, RamOffset, RamOffset, RamOffset] = (0, 2, 6, 8)

    def __post_init__(self) -> None:
        for key, address in (("left", self.left), ("right", self.right)):
            if not 0x70 <= address <= 0x77:
                raise ValueError(
                    f"`{key}` is {address:#04x}, but an HT16K33 is at 0x70 to 0x77."
                    f" Write it in hex, such as {key} = 0x71 for a board with A0 bridged"
                )
        if len(set(self.digits)) < len(self.digits):
            raise ValueError("`digits` lists an offset twice. Try [0, 2, 6, 8] or [0, 2, 4, 6]")

    def claims(self) -> list[Claim]:
        return i2c_claims(self.bus, left=self.left, right=self.right)

    def build(self) -> Counters:
        from hardware.counters.ht16k33 import Ht16k33
        from hardware.counters.pair import DisplayPair

        return DisplayPair(
            Ht16k33("left", self.bus, self.left, self.brightness, self.digits),
            Ht16k33("right", self.bus, self.right, self.brightness, self.digits),
        )


class Tm1637Wires(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    clk: Pin
    dio: Pin


class Tm1637Settings(PartSettings, tag="tm1637", frozen=True, kw_only=True):
    left: Tm1637Wires = Tm1637Wires(clk=5, dio=6)
    right: Tm1637Wires = Tm1637Wires(clk=24, dio=25)
    brightness: Annotated[int, msgspec.Meta(ge=0, le=7)] = 1

    def claims(self) -> list[Claim]:
        return [
            *pin_claims("left.clk", [self.left.clk]),
            *pin_claims("left.dio", [self.left.dio]),
            *pin_claims("right.clk", [self.right.clk]),
            *pin_claims("right.dio", [self.right.dio]),
        ]

    def build(self) -> Counters:
        from hardware.counters.pair import DisplayPair
        from hardware.counters.tm1637 import Tm1637

        return DisplayPair(
            Tm1637("left", self.left.clk, self.left.dio, self.brightness),
            Tm1637("right", self.right.clk, self.right.dio, self.brightness),
        )


class LedCountersSettings(PartSettings, tag="leds", frozen=True, kw_only=True):
    left: Row
    right: Row

    def claims(self) -> list[Claim]:
        return pin_claims("left", self.left) + pin_claims("right", self.right)

    def build(self) -> Counters:
        from hardware.counters.leds import LedCounters

        return LedCounters(self.left, self.right)


CountersSettings: TypeAlias = Ht16k33Settings | Tm1637Settings | LedCountersSettings
