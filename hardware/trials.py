"""How a driver tells `eerie-box doctor` what to try, and what to advise if the maker says no.

Advice is a sentence with no full stop.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

from hardware.ports import Button

LED_ADVICE = "its long leg goes to the output, by way of a resistor, and its short leg to ground"


class Wire(NamedTuple):
    """One input or output, as the config spells it and as the maker finds it."""

    value: int | str
    label: str


class Advice(NamedTuple):
    problem: str
    fix: str


class ScannerTrial(NamedTuple):
    """A card is laid."""

    advice: str
    format: str | None = None
    """The table's `format`, if it has that key."""


class ButtonsTrial(NamedTuple):
    """Each button is pressed. The config's key for a button is its name."""

    wires: Mapping[Button, Wire]
    advice: str
    if_all_silent: str = ""


class CandlesTrial(NamedTuple):
    """Each candle is lit alone."""

    outputs: tuple[Wire, ...]
    advice: str
    key: str = ""
    """The key that lists the outputs, if the config can put them in another order."""


class LightsTrial(NamedTuple):
    """The room's lights are put out, and then lit."""

    if_deaf: str
    if_partly_lit: str


class DisplaysTrial(NamedTuple):
    """The counters show 1234 5678, and then every segment."""

    misreadings: Mapping[str, Advice] = MappingProxyType({})
    """What it means if the maker sees these digits instead, such as "56781234"."""


class RowsTrial(NamedTuple):
    """Each row of LEDs is counted up."""

    left: tuple[Wire, ...]
    right: tuple[Wire, ...]


class SpeakerTrial(NamedTuple):
    """The box speaks."""

    advice: str


Trial: TypeAlias = (
    ScannerTrial
    | ButtonsTrial
    | CandlesTrial
    | LightsTrial
    | DisplaysTrial
    | RowsTrial
    | SpeakerTrial
)
