"""The `[speaker]` table of the config file."""

from typing import Annotated, TypeAlias

import msgspec

from hardware.ports import Speaker
from hardware.settings import PartSettings
from hardware.trials import SpeakerTrial


class AplaySettings(PartSettings, tag="aplay", frozen=True, kw_only=True):
    device: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")] | None = None
    """An ALSA device, as `aplay -L` lists them. By default, a USB or I2S speaker is looked for."""

    def build(self) -> Speaker:
        from hardware.speakers.aplay import AplaySpeaker

        return AplaySpeaker(self.device)

    def trial(self) -> SpeakerTrial:
        return SpeakerTrial(
            "Send the command `volume 10`. Raise the card's own level in `alsamixer`, where F6 "
            "picks the card. If it is going to HDMI or to the wrong card, write "
            'device = "plughw:CARD=NAME" in [speaker], with a NAME from the sound cards above'
        )


SpeakerSettings: TypeAlias = AplaySettings
