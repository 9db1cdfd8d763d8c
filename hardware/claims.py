"""The claims that pins and I2C chips make, spelt alike so that a clash is an equal string."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from hardware.boards import PI, Board
from hardware.settings import Claim

I2cBusNumber = Annotated[int, msgspec.Meta(ge=0)]

I2C_WIRES = PI.i2c


def pin_claims(key: str, pins: Iterable[int], *, shared: bool = False) -> list[Claim]:
    return [Claim(key, f"GPIO{pin}", shared) for pin in pins]


def i2c_claims(bus: int, board: Board = PI, **addresses: int) -> list[Claim]:
    """The bus's two wires, and each address under the name of the key that asks for it."""
    return pin_claims("bus", board.i2c.get(bus, ()), shared=True) + [
        Claim(key, f"I2C address {address:#04x} on bus {bus}") for key, address in addresses.items()
    ]
