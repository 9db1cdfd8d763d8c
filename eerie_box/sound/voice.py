"""Who says each sentence: the chosen engine where it can, and otherwise Flite or espeak-ng."""

import logging
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from eerie_box.games.view import without_region
from eerie_box.sound.clips import Clips
from eerie_box.sound.engines import Engine, EngineDied, Espeak, Flite, Piper, VoiceError
from eerie_box.sound.spoken import spoken

log = logging.getLogger(__name__)

RESTART_AFTER = 600.0
"""Seconds before Piper is started again after it has died, as it may for want of memory."""


class Voice:
    """`find` may be called on one thread while `render` is at work on another."""

    def __init__(self, engine: Engine, clips: Clips, speed: float) -> None:
        self._engine = engine
        self._clips = clips
        self._speed = speed
        self._flite = Flite(speed)
        self._fallbacks: dict[str, Espeak] = {}
        self._restart_at: dict[Engine, float] = {}
        self._warnings: deque[str] = deque(maxlen=8)

    def check(self) -> None:
        """Raise `VoiceError` if no engine is fit to speak."""
        first, *others = self._engines("en")
        try:
            first.check()
        except VoiceError as error:
            for other in others:
                with suppress(VoiceError):
                    other.check()
                    return self._warn_of_fallback(error)
            raise

    def find(self, sentence: str, hushed: bool = False, language: str = "en") -> Path | None:
        engine = self._engines(language)[0]
        return self._clips.find_sentence(engine, as_read(sentence, language), hushed)

    def render(self, sentence: str, hushed: bool = False, language: str = "en") -> Path:
        """If every engine fails, the error is that of the first."""
        errors: list[VoiceError] = []
        *better, last = self._engines(language)
        ready = [each for each in better if self._restart_at.get(each, 0) <= time.monotonic()]
        for engine in (*ready, last):
            try:
                clip = self._clips.sentence(engine, as_read(sentence, language), hushed)
            except VoiceError as error:
                errors.append(error)
                if isinstance(error, EngineDied):
                    self._restart_at[engine] = time.monotonic() + RESTART_AFTER
            else:
                if errors:
                    self._warn_of_fallback(errors[0])
                return clip
        raise errors[0]

    def interrupt(self) -> None:
        for engine in (self._engine, self._flite, *self._fallbacks.values()):
            engine.interrupt()

    def close(self) -> None:
        for engine in (self._engine, self._flite, *self._fallbacks.values()):
            engine.close()

    def _engines(self, language: str) -> list[Engine]:
        """Best first. A language that none of them knows is read as if it were English."""
        engine = self._engine
        english: list[Engine] = [engine]
        if isinstance(engine, Piper):
            english.append(self._flite)
        if isinstance(engine, Piper | Flite):
            english.append(self._espeak("en"))
        if _is_english(language):
            return english
        if isinstance(engine, Piper) and engine.speaks(language):
            return [engine, self._espeak(language)]
        return [self._espeak(language), *english]

    def _espeak(self, language: str) -> Espeak:
        return self._fallbacks.setdefault(language, Espeak(self._speed, language))

    def _warn_of_fallback(self, error: VoiceError) -> None:
        if str(error) not in self._warnings:
            self._warnings.append(str(error))
            log.warning("Another voice stands in: %s", error)


def as_read(sentence: str, language: str = "en") -> str:
    """The text that an engine is given, under which its clip is kept."""
    return spoken(sentence) if _is_english(language) else sentence


def _is_english(language: str) -> bool:
    return without_region(language) == "en"
