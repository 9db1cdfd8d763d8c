"""The config file: which parts the box has, and how they are wired."""

import ipaddress
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

from eerie_box.ambience.voice_settings import VoiceSettings
from eerie_box.games.commands import Refusal
from eerie_box.games.toml_advice import syntax_advice
from hardware.buttons.settings import ButtonsSettings
from hardware.candles.settings import CandlesSettings
from hardware.counters.settings import CountersSettings
from hardware.mock.settings import (
    MockButtonsSettings,
    MockCandlesSettings,
    MockCountersSettings,
    MockScannerSettings,
    MockSpeakerSettings,
)
from hardware.scanners.settings import ScannerSettings
from hardware.settings import Claim, PartSettings
from hardware.speakers.settings import SpeakerSettings

MOCKS = {
    "scanner": MockScannerSettings(),
    "buttons": MockButtonsSettings(),
    "candles": MockCandlesSettings(),
    "counters": MockCountersSettings(),
    "speaker": MockSpeakerSettings(),
}
HOSTS = 'Use "127.0.0.1" for this computer alone, or "0.0.0.0" for phones too.'
ALL_CALL = "A PCA9685 always answers there too. Bridge A0 or A1 on the display, for 0x71 or 0x72."


class ConfigError(Refusal):
    """The message names the file, the key and the fix."""


class Flame(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    gentle: bool = False


class Lid(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    gone_after: Annotated[float, msgspec.Meta(ge=0.2, le=30)] = 1.2
    """Seconds unseen before a card counts as lifted. Real readers stall for up to 0.8 s."""


class Web(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 8013
    names: tuple[str, ...] = ()
    """Host names that the page may be asked for by, besides this machine's own."""

    def __post_init__(self) -> None:
        try:
            self.address()
        except ValueError:
            raise ValueError(f"`host` must be an IP address, not “{self.host}”. {HOSTS}") from None

    def address(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
        """Only an address will do: looking up a name could wait on the network."""
        return ipaddress.ip_address("127.0.0.1" if self.host.lower() == "localhost" else self.host)


class Config(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    scanner: ScannerSettings | MockScannerSettings | None = None
    buttons: ButtonsSettings | MockButtonsSettings | None = None
    candles: CandlesSettings | MockCandlesSettings | None = None
    counters: CountersSettings | MockCountersSettings | None = None
    speaker: SpeakerSettings | MockSpeakerSettings | None = None
    flame: Flame = Flame()
    lid: Lid = Lid()
    voice: VoiceSettings = VoiceSettings()
    web: Web | None = None
    power_off: tuple[str, ...] = ()
    """The command that the two-button chord runs. With none, the chord only stops the program."""

    @property
    def parts(self) -> dict[str, PartSettings]:
        """The parts that are fitted."""
        return {name: part for name in MOCKS if (part := getattr(self, name))}

    @property
    def real_parts(self) -> list[str]:
        return [name for name, part in self.parts.items() if part != MOCKS[name]]

    def simulated(self) -> "Config":
        """With a mock for every part that is not named."""
        return msgspec.structs.replace(self, **(MOCKS | self.parts))


def load_config(path: Path | None) -> Config:
    """Read and check a config without opening any device. With no file, no part is fitted."""
    if path is None:
        return Config()
    try:
        text = path.read_text(encoding="utf-8-sig")
        tables = tomllib.loads(text)
        config = msgspec.convert(tables, Config)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. Check the path after --config.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}: {error}. {syntax_advice(text, str(error))}") from None
    except msgspec.ValidationError as error:
        from eerie_box.config_advice import explain

        raise ConfigError(f"{path}: {explain(str(error), tables, Config)}") from None
    except (RecursionError, ValueError):  # brackets by the thousand, or digits
        raise ConfigError(f"{path}: this is not a config. Start from an example.") from None
    if clash := _clash(config):
        raise ConfigError(f"{path}: {clash}")
    return config


def _clash(config: Config) -> str | None:
    taken: dict[str, tuple[str, Claim]] = {}
    for name, part in config.parts.items():
        for claim in part.claims():
            key = f"{name}.{claim.key}"
            if claim.resource in taken:
                owner, earlier = taken[claim.resource]
                if not (claim.shared and earlier.shared):
                    fix = (
                        ALL_CALL
                        if "candles.kind" in (key, owner) and "0x70" in claim.resource
                        else "Move one of them."
                    )
                    return f"{key}: {claim.resource} is already used by {owner}. {fix}"
            taken[claim.resource] = key, claim
    return None
