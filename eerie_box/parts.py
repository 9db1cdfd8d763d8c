"""The parts that are fitted, each in the care of a keeper."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from eerie_box.clock import Now
from eerie_box.config import Config
from hardware.keeper import Keeper
from hardware.ports import Buttons, Candles, Counters, PartError, Scanner, Speaker


@dataclass(frozen=True)
class Parts:
    scanner: Keeper[Scanner] | None = None
    buttons: Keeper[Buttons] | None = None
    candles: Keeper[Candles] | None = None
    counters: Keeper[Counters] | None = None
    speaker: Keeper[Speaker] | None = None

    @classmethod
    def build(
        cls, config: Config, now: Now, report: Callable[[str, PartError | None], None]
    ) -> "Parts":
        """Imports the drivers, but opens nothing."""
        keepers: dict[str, Keeper[Any]] = {
            name: Keeper(settings.build(), now, partial(report, name))
            for name, settings in config.parts.items()
        }
        return cls(**keepers)
