"""Plays the cues and speaks, and drops it all the moment there is something newer to say."""

import logging
import threading
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from eerie_box.ambience.engines import Interrupted, VoiceError, engine_for
from eerie_box.ambience.sentences import sentences
from eerie_box.ambience.studio import Studio
from eerie_box.ambience.voice_settings import VoiceSettings
from eerie_box.games.view import Cue
from hardware.keeper import Keeper
from hardware.mock import MockSpeaker
from hardware.ports import Speaker

log = logging.getLogger(__name__)


class Narrator:
    """Rendering and playing both block, so each has a thread, and a third directs them."""

    def __init__(
        self, speaker: Keeper[Speaker] | None, settings: VoiceSettings, cache: Path
    ) -> None:
        self._speaker = speaker
        self._engine = engine_for(settings, cache)
        self._studio = Studio(cache)
        self._director = ThreadPoolExecutor(1, "narrator")
        self._renderer = ThreadPoolExecutor(1, "voice")
        self._player = ThreadPoolExecutor(1, "speaker")
        self._lock = threading.Lock()
        self._running = False
        self._cut: Future[None] = Future()
        self._voice_works = False
        self._complaints: deque[str] = deque(maxlen=8)

    @property
    def audible(self) -> bool:
        """Whether a voice can be heard, as far as the latest attempt showed."""
        speaker = self._heard_through()
        return self._voice_works and speaker is not None and speaker.fault is None

    def start(self) -> None:
        self._running = True
        if self._speaker and self._engine:
            try:
                self._engine.check()
                self._voice_works = True
            except VoiceError as error:
                self._complain(error)
        if speaker := self._heard_through():
            # Opens the device now, so that a missing one is known before the first scene.
            self._player.submit(speaker.use, lambda _: None)

    def stop(self) -> None:
        self.cut()
        with self._lock:
            self._running = False
        self._director.shutdown()
        if self._engine:
            self._engine.close()  # Ends a long render now.
            self._renderer.shutdown()
            self._engine.close()  # A render that had only just begun may have restarted it.
        self._player.shutdown()
        if self._speaker:
            self._speaker.close()

    def announce(self, says: str, cues: Sequence[Cue], hushed: bool = False) -> None:
        """Cut short what is being said, then play the cues and speak. Returns at once."""
        with self._lock:
            self._cut.set_result(None)
            self._cut = Future()
            if self._running and (speaker := self._heard_through()):
                task = self._director.submit(self._tell, speaker, says, [*cues], hushed, self._cut)
                task.add_done_callback(_log_crash)
                self._cut.add_done_callback(lambda _: task.cancel())

    def cut(self) -> None:
        self.announce("", ())

    def _heard_through(self) -> Keeper[Speaker] | None:
        part = self._speaker and self._speaker.part
        return None if isinstance(part, MockSpeaker) and not part.listener else self._speaker

    def _tell(
        self, speaker: Keeper[Speaker], says: str, cues: list[Cue], hushed: bool, cut: Future[None]
    ) -> None:
        speaker.part.stop()  # A browser plays on from its own queue until it is told.
        if not (says or cues):
            return
        opening = self._player.submit(speaker.use, lambda _: True)
        if not (_finishes(opening, cut) and opening.result()):
            return
        speech = [self._order(sentence, hushed) for sentence in sentences(says) if self._engine]
        try:
            for cue in dict.fromkeys(cues):
                self._play_cue(speaker, cue, hushed, cut)
            for clip in speech:
                if not _finishes(clip, cut):
                    break
                self._play(speaker, clip.result(), cut)
        except VoiceError as error:
            self._voice_works = False
            self._complain(error)
        except Interrupted:
            pass
        finally:
            for clip in reversed(speech):
                clip.cancel()
            if self._engine:
                self._engine.interrupt()

    def _order(self, sentence: str, hushed: bool) -> Future[Path]:
        """A cached sentence does not queue behind one that is being rendered."""
        engine = self._engine
        assert engine
        if clip := self._studio.find_sentence(engine, sentence, hushed):
            ready: Future[Path] = Future()
            ready.set_result(clip)
            return ready

        def render() -> Path:
            clip = self._studio.sentence(engine, sentence, hushed)
            self._voice_works = True
            return clip

        return self._renderer.submit(render)

    def _play_cue(
        self, speaker: Keeper[Speaker], cue: Cue, hushed: bool, cut: Future[None]
    ) -> None:
        try:
            if not cut.done():
                self._play(speaker, self._studio.cue(cue, hushed), cut)
        except VoiceError as error:
            self._complain(error)

    def _play(self, speaker: Keeper[Speaker], clip: Path, cut: Future[None]) -> None:
        if cut.done():
            return
        playing = self._player.submit(speaker.use, lambda part: part.play(clip))
        _finishes(playing, cut)
        # A stop that comes just before the clip begins is lost, so it is repeated until it takes.
        while not playing.done():
            speaker.part.stop()
            wait([playing], timeout=0.02)
        playing.result()

    def _complain(self, error: VoiceError) -> None:
        if str(error) not in self._complaints:
            self._complaints.append(str(error))
            log.warning("No voice: %s", error)


def _finishes(task: Future[Any], cut: Future[None]) -> bool:
    """Wait for a task, and say False if the cut comes first."""
    wait([task, cut], return_when=FIRST_COMPLETED)
    return not cut.done()


def _log_crash(task: Future[None]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.error("The narrator lost its place", exc_info=error)
