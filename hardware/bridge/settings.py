"""The `[bridge]` table of the config file."""

from typing import TYPE_CHECKING, Annotated

import msgspec

from hardware.bridge import pinout
from hardware.settings import Claim

if TYPE_CHECKING:
    from hardware.bridge.buses import Bridge


class BridgeSettings(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    port: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")] | None = None
    """With none, the one Pico that runs the firmware."""
    grounds: tuple[int, ...] = ()
    """Pins to hold low, since a Pico has too few grounds to give each button its own."""

    def __post_init__(self) -> None:
        pinout.check(self.grounds)

    def claims(self) -> list[Claim]:
        return [Claim("grounds", pinout.name(pin)) for pin in self.grounds]

    def build(self) -> "Bridge":
        from hardware.bridge.buses import Bridge

        return Bridge(self.port, self.grounds)
