"""The `[speaker]` table of the config file."""

from typing import Annotated, TypeAlias

import msgspec

from hardware.ports import Speaker
from hardware.settings import PartSettings


class AplaySettings(PartSettings, tag="aplay", frozen=True, kw_only=True):
    device: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")] = "default"
    """An ALSA device, as `aplay -L` lists them."""

    def build(self) -> Speaker:
        from hardware.speakers.aplay import AplaySpeaker

        return AplaySpeaker(self.device)


SpeakerSettings: TypeAlias = AplaySettings
