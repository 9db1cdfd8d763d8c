"""Any ALSA device, through the `aplay` program."""

import os
import subprocess
import threading
import wave
from pathlib import Path

from hardware.ports import PartError

PATIENCE = 5.0
"""Seconds beyond a clip's own length after which the device is taken to be stuck."""
CHECK_DEVICE = (
    "Pick a device from `aplay -L`, with plughw: in place of hw:, and check that this user is in"
    " the audio group"
)


class AplaySpeaker:
    def __init__(self, device: str) -> None:
        self._device = device
        self._lock = threading.Lock()
        self._playing: subprocess.Popen[str] | None = None

    def open(self) -> None:
        # Playing nothing opens the device and sets a format, so a missing one is found at once.
        probe = self._start(["--file-type=raw", "--format=S16_LE", "--rate=22050", os.devnull])
        if fault := self._wait(probe, seconds=0):
            raise fault

    def close(self) -> None:
        self.stop()

    def play(self, clip: Path) -> None:
        try:
            with wave.open(str(clip)) as sound:
                seconds = sound.getnframes() / sound.getframerate()
        except (OSError, EOFError, wave.Error) as error:
            # aplay would play a file that it does not know as raw samples: a burst of noise.
            raise PartError(f"Cannot play {clip}: {error}", "Delete that file") from error
        with self._lock:
            aplay = self._playing = self._start(["--", str(clip)])
        fault = self._wait(aplay, seconds)
        with self._lock:
            stopped, self._playing = self._playing is None, None
        if fault and not stopped:
            raise fault

    def stop(self) -> None:
        with self._lock:
            if self._playing:
                self._playing.kill()
            self._playing = None

    def _wait(self, aplay: subprocess.Popen[str], seconds: float) -> PartError | None:
        try:
            _, complaint = aplay.communicate(timeout=seconds + PATIENCE)
        except subprocess.TimeoutExpired:
            aplay.kill()
            aplay.communicate()
            return self._fault("it takes no sound")
        if not aplay.returncode:
            return None
        # Its own line may have the library's before it, and a list of formats or settings after.
        said = [line for line in complaint.splitlines() if line.startswith("aplay: ")]
        return self._fault(said[-1].rpartition(": ")[2].rstrip(":") if said else "aplay died")

    def _fault(self, cause: str) -> PartError:
        return PartError(f"The audio device “{self._device}” failed: {cause}", CHECK_DEVICE)

    def _start(self, arguments: list[str]) -> subprocess.Popen[str]:
        try:
            return subprocess.Popen(
                ["aplay", "--quiet", f"--device={self._device}", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                errors="replace",
                process_group=0,  # Ctrl-C is for the box, and would look like a fault here.
            )
        except OSError as error:
            raise PartError(f"Cannot run aplay: {error.strerror}", "Install alsa-utils") from error
