"""The `[speaker]` table of the config file."""

from typing import Annotated, TypeAlias

import msgspec

from hardware.ports import Speaker
from hardware.settings import PartSettings
from hardware.trials import SpeakerTrial


class AplaySettings(PartSettings, tag="aplay", frozen=True, kw_only=True):
    device: Annotated[str, msgspec.Meta(pattern=r"^[^\x00]+$")] = "default"
    """An ALSA device, as `aplay -L` lists them."""

    def build(self) -> Speaker:
        from hardware.speakers.aplay import AplaySpeaker

        return AplaySpeaker(self.device)

    def trial(self) -> SpeakerTrial:
        return SpeakerTrial(
            "Raise the volume with `alsamixer`. It may be going to HDMI: if so, write "
            'device = "plughw:CARD=NAME" in [speaker], with a NAME from the sound cards above'
        )


SpeakerSettings: TypeAlias = AplaySettings
