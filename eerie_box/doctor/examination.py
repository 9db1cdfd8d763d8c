"""Goes through a box part by part."""

import shutil
from contextlib import nullcontext
from pathlib import Path

from eerie_box.ambience.engines import VoiceError, engine_for
from eerie_box.ambience.voice_settings import VOICE_CACHE
from eerie_box.client import Remote
from eerie_box.config import MOCKS, Config
from eerie_box.doctor import input_trials, output_trials
from eerie_box.doctor.causes import SerialSettings, diagnose
from eerie_box.doctor.findings import RESTART, Finding
from eerie_box.doctor.patient import Patient, borrowed
from eerie_box.doctor.survey import Survey
from eerie_box.doctor.terminal import Terminal
from eerie_box.games.commands import listed
from eerie_box.store import database
from eerie_box.store.errors import HOW_TO_RESTORE, StoreError
from eerie_box.store.reading import reading
from hardware.buttons.settings import GpioButtonsSettings
from hardware.candles.settings import CandlesSettings
from hardware.counters.settings import Ht16k33Settings, LedCountersSettings, Tm1637Settings
from hardware.scanners.settings import WedgeSettings
from hardware.settings import PartSettings
from hardware.speakers.settings import SpeakerSettings

LEAST_SPACE = 20_000_000


class Examination:
    def __init__(
        self, box: Remote, config: Config, data: Path, found: Survey, terminal: Terminal
    ) -> None:
        self._box = box
        self._config = config
        self._data = data
        self._found = found
        self._terminal = terminal

    def run(self, questions: bool) -> None:
        """Inputs come first, so that a card or a press that comes late still plays nothing."""
        with borrowed(self._box) if questions else nullcontext() as patient:
            for name, part in self._config.parts.items():
                for finding in self._examine(name, part, patient):
                    self._terminal.report(name, finding)
        if self._config.speaker and (trouble := self._voice_trouble()):
            self._terminal.report("voice", trouble)

    def _examine(self, name: str, part: PartSettings, patient: Patient | None) -> list[Finding]:
        if part == MOCKS[name]:
            return [Finding("Simulated, so there is nothing to check")]
        if trouble := self._trouble(name, part):
            return [trouble]
        if not patient:
            return [_no_fault(part)]
        findings = self._try(part, patient)
        # A wire that came off meanwhile explains more than what the maker saw.
        return [trouble] if (trouble := self._trouble(name, part)) else findings

    def _trouble(self, name: str, part: PartSettings) -> Finding | None:
        fault = next((f for f in self._box.ask("state").faults if f.part == name), None)
        return diagnose(part, fault, self._found, as_this_user=not self._box.was_running)

    def _try(self, part: PartSettings, patient: Patient) -> list[Finding]:
        terminal = self._terminal
        if isinstance(part, SerialSettings | WedgeSettings):
            with reading(self._data) as records:
                enrolled = records.tags()
            return [input_trials.try_scanner(part, enrolled, patient, terminal)]
        if isinstance(part, GpioButtonsSettings):
            return input_trials.try_buttons(part.pins, patient, terminal)
        if isinstance(part, CandlesSettings):
            return output_trials.try_candles(part, patient, terminal)
        if isinstance(part, Ht16k33Settings | Tm1637Settings):
            return output_trials.try_displays(part, patient, terminal)
        if isinstance(part, LedCountersSettings):
            return output_trials.try_rows(part, patient, terminal)
        if isinstance(part, SpeakerSettings):
            has_voice = self._config.voice.engine != "none" and not self._voice_trouble()
            return output_trials.try_speaker(has_voice, patient, terminal)
        return [_no_fault(part)]

    def _voice_trouble(self) -> Finding | None:
        try:
            if engine := engine_for(self._config.voice, self._data / VOICE_CACHE):
                engine.check()
        except VoiceError as error:
            return Finding("The box cannot speak", str(error))
        return None


def _no_fault(part: PartSettings) -> Finding:
    return Finding(f"The {part.__struct_config__.tag} driver finds no fault")


def examine_tales(data: Path) -> Finding:
    free = shutil.disk_usage(data).free
    if free < LEAST_SPACE:
        return Finding(
            f"The disk that holds {data} has only {free // 1_000_000} MB free",
            f"Free some space. The box can make {data / VOICE_CACHE}/*.wav again, so those may go",
        )
    try:
        is_sound = database.is_sound(data / database.FILE_NAME)
    except StoreError as error:
        return Finding(str(error), f"If the disk has been full, {RESTART}")
    if not is_sound:
        return Finding(f"{data / database.FILE_NAME} is damaged", HOW_TO_RESTORE)
    if locked := database.unwritable(data / database.FILE_NAME):
        fix = f"Make them writable, and {RESTART}. If the card is failing, back up at once"
        return Finding(f"Nothing can be saved, for these are read-only: {listed(locked)}", fix)
    well = f"Undamaged, in {data}, with {free // 1_000_000:,} MB free"
    if aside := sorted(file.name for file in data.glob("damaged-*.db")):
        return Finding(f"{well}. Set aside there as damaged: {listed(aside)}. {HOW_TO_RESTORE}")
    return Finding(well)
