"""The `[buttons]` table of the config file."""

from typing import TypeAlias

from hardware.claims import pin_claims
from hardware.ports import Button, Buttons
from hardware.settings import Claim, PartSettings, Pin

REFERENCE_PINS = {Button.D10: 17, Button.RESOLVE: 27, Button.SPIRIT: 22, Button.BACK: 23}


class GpioButtonsSettings(PartSettings, tag="gpio", frozen=True, kw_only=True):
    d10: Pin | None = None
    resolve: Pin | None = None
    spirit: Pin | None = None
    back: Pin | None = None

    @property
    def pins(self) -> dict[Button, int]:
        """The buttons that are fitted: those named, or with none named the reference four."""
        named = {button: pin for button in Button if (pin := getattr(self, button)) is not None}
        return named or dict(REFERENCE_PINS)

    def claims(self) -> list[Claim]:
        return [
            claim for button, pin in self.pins.items() for claim in pin_claims(button.value, [pin])
        ]

    def build(self) -> Buttons:
        from hardware.buttons.gpio import GpioButtons

        return GpioButtons(self.pins)


ButtonsSettings: TypeAlias = GpioButtonsSettings
