"""The `[candles]` table of the config file. The first candle listed is the player's flame."""

from typing import Annotated, Literal, TypeAlias

import msgspec

from hardware.claims import I2cBusNumber, i2c_claims, pin_claims
from hardware.ports import Candles
from hardware.settings import Claim, PartSettings, Pin

MOST_CANDLES = 4
ONE_PER_CANDLE = msgspec.Meta(min_length=1, max_length=MOST_CANDLES)

Channel = Annotated[int, msgspec.Meta(ge=0, le=15)]
ColourOrder = Literal["GRB", "RGB", "GRBW", "RGBW"]

PCA9685_ALL_CALL = 0x70
# Only GPIO10 carries data, but switching SPI on takes all five.
SPI_PINS = (7, 8, 9, 10, 11)


class Pca9685Settings(PartSettings, tag="pca9685", frozen=True, kw_only=True):
    bus: I2cBusNumber = 1
    address: int = 0x40
    channels: Annotated[tuple[Channel, ...], ONE_PER_CANDLE] = (0, 1, 2, 3)

    def __post_init__(self) -> None:
        if not 0x40 <= self.address <= 0x77 or self.address == PCA9685_ALL_CALL:
            raise ValueError(
                f"`address` is {self.address:#04x}, but a PCA9685 is at 0x40 to 0x77, except 0x70."
                " With no jumper bridged, write address = 0x40"
            )
        if len(set(self.channels)) < len(self.channels):
            raise ValueError("`channels` lists a channel twice. Give each candle its own")

    def claims(self) -> list[Claim]:
        # Every PCA9685 also answers the all-call address from power-up, whatever its jumpers say.
        return i2c_claims(self.bus, address=self.address, kind=PCA9685_ALL_CALL)

    def build(self) -> Candles:
        from hardware.candles.pca9685 import Pca9685Candles

        return Pca9685Candles(self.bus, self.address, self.channels)


class GpioCandlesSettings(PartSettings, tag="gpio", frozen=True, kw_only=True):
    pins: Annotated[tuple[Pin, ...], ONE_PER_CANDLE] = (12, 13, 16, 26)

    def claims(self) -> list[Claim]:
        return pin_claims("pins", self.pins)

    def build(self) -> Candles:
        from hardware.candles.gpio import GpioCandles

        return GpioCandles(self.pins)


class Ws2812Settings(PartSettings, tag="ws2812", frozen=True, kw_only=True):
    count: Annotated[int, msgspec.Meta(ge=1, le=MOST_CANDLES)] = MOST_CANDLES
    order: ColourOrder = "GRB"

    def claims(self) -> list[Claim]:
        return pin_claims("kind", SPI_PINS)

    def build(self) -> Candles:
        from hardware.candles.ws2812 import Ws2812Candles

        return Ws2812Candles(self.count, self.order)


CandlesSettings: TypeAlias = Pca9685Settings | GpioCandlesSettings | Ws2812Settings
