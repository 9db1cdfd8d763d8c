"""The programs that make sound. Each runs at low priority, so the candles come first."""

import importlib.util
import json
import os
import shutil
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, Protocol

from eerie_box.games.view import without_region
from eerie_box.sound import wav
from eerie_box.system import BACKGROUND, NICE
from eerie_box.system.subprocesses import python_module

TIMEOUT = 60.0
PIPER_TIMEOUT = 180.0  # its first sentence loads the model
WORDS_A_MINUTE = 150


class VoiceError(Exception):
    """A clip cannot be made. The message gives the cause and, where one is known, the fix."""


class EngineDied(VoiceError):
    """An engine that is slow to start has stopped."""


class Unreadable(VoiceError):
    """The engine works, but not for this sentence."""


class Interrupted(Exception):
    """The clip was no longer wanted."""


def _start(command: list[str], stderr: int) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            [*NICE, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            **BACKGROUND,
        )
    except OSError as error:
        raise VoiceError(f"Cannot run {command[0]}: {error}") from error


@contextmanager
def _killed_after(seconds: float, process: subprocess.Popen[bytes]) -> Iterator[threading.Event]:
    """The event is set if the block took that long."""
    is_late = threading.Event()

    def give_up() -> None:
        is_late.set()
        process.kill()

    deadline = threading.Timer(seconds, give_up)
    deadline.start()
    try:
        yield is_late
    finally:
        deadline.cancel()


class Filter:
    """Runs one program at a time that reads all its input first. Any thread may interrupt it."""

    def __init__(self) -> None:
        self._running: subprocess.Popen[bytes] | None = None

    def run(self, command: list[str], given: bytes, into: BinaryIO) -> None:
        """The output is passed on as it comes: malloc would keep the room that whole clips took."""
        with _start(command, stderr=subprocess.PIPE) as process:
            self._running = process
            assert process.stdin
            assert process.stdout
            assert process.stderr
            with _killed_after(TIMEOUT, process) as is_late:
                with suppress(OSError), process.stdin:  # if it has died, its status says why
                    process.stdin.write(given)
                shutil.copyfileobj(process.stdout, into)
                complaint = process.stderr.read()
                process.wait()
        if is_late.is_set():
            raise VoiceError(f"{command[0]} gave no answer in {TIMEOUT:.0f} s")
        if process.returncode and self._running is None:
            raise Interrupted
        if process.returncode:
            cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise VoiceError(f"{command[0]} failed: {cause or f'status {process.returncode}'}")

    def interrupt(self) -> None:
        process, self._running = self._running, None
        if process:
            process.kill()


class Engine(Protocol):
    name: str
    """Tells this voice's clips from another's in the cache."""

    def check(self) -> None:
        """Raise `VoiceError` if something needs installing. Quick, and runs nothing."""

    def speak(self, sentence: str, into: BinaryIO) -> None:
        """Write a WAV file."""

    def interrupt(self) -> None:
        """Give up the sentence in hand, if that is quicker than finishing it."""

    def close(self) -> None: ...


class Flite:
    """Speaks only English."""

    UNHURRIED = 1.1

    def __init__(self, speed: float = 1.0, voice: str = "awb") -> None:
        stretch = f"duration_stretch={self.UNHURRIED / speed:.3f}"
        self._command = ["flite", "-voice", voice, "--setf", stretch]
        self.name = " ".join(self._command)
        self._filter = Filter()

    def check(self) -> None:
        if not shutil.which("flite"):
            raise VoiceError("Flite is not installed. Install the package `flite`.")

    def speak(self, sentence: str, into: BinaryIO) -> None:
        from tempfile import TemporaryDirectory

        from eerie_box.sound.respelling import respelt

        if not (text := respelt(sentence)).isascii():
            raise Unreadable("Flite reads only the Latin alphabet.")
        # Given its text on standard input, where nobody else sees it, it cannot write to a pipe.
        with TemporaryDirectory() as folder:
            clip = Path(folder, "clip.wav")
            self._filter.run([*self._command, "-f", "-", "-o", str(clip)], text.encode(), into)
            if not clip.exists() or clip.stat().st_size <= wav.HEADER:
                raise VoiceError("Flite gave no sound")
            with clip.open("rb") as file:
                shutil.copyfileobj(file, into)
        wav.set_length(into)

    def interrupt(self) -> None:
        self._filter.interrupt()

    close = interrupt


class Espeak:
    COMMAND = tuple(f"espeak-ng -v en-gb-x-rp -s {WORDS_A_MINUTE} -p 35 -a 80 -b 1".split())

    def __init__(self, speed: float = 1.0, language: str = "en") -> None:
        self._command = [*self.COMMAND]  # Of two like options, the later counts.
        if speed != 1:
            self._command += ["-s", str(round(WORDS_A_MINUTE * speed))]
        if language != "en":
            self._command += ["-v", language]
        self.name = " ".join(self._command)
        self._filter = Filter()

    def check(self) -> None:
        if not shutil.which("espeak-ng"):
            raise VoiceError("espeak-ng is not installed. Install the package of that name.")

    def speak(self, sentence: str, into: BinaryIO) -> None:
        self._filter.run([*self._command, "--stdin", "--stdout"], f"{sentence}\n".encode(), into)
        if into.tell() < wav.HEADER:
            raise VoiceError("espeak-ng gave no sound")
        wav.set_length(into)  # writing to a pipe, espeak-ng cannot go back to do that

    def interrupt(self) -> None:
        self._filter.interrupt()

    close = interrupt


class Piper:
    def __init__(self, model: str, folder: Path, speed: float = 1.0) -> None:
        self._published = None if model.endswith(".onnx") else model
        # os.path, because Path.expanduser raises on a user it does not know.
        self.model = folder / os.path.expanduser(f"{model.removesuffix('.onnx')}.onnx")  # noqa: PTH111
        self.name = f"piper {model}" + f" at {speed}" * (speed != 1)
        self._speed = speed
        self._worker: subprocess.Popen[bytes] | None = None

    def check(self) -> None:
        self._check_installed()
        for file in (self.model, Path(f"{self.model}.json")):
            if not os.access(file, os.R_OK):
                fix = "Run `eerie-box voice`" if self._published else "Check `model` in [voice]"
                raise VoiceError(f"Piper's voice cannot be read at {file}. {fix}.")

    def speaks(self, language: str) -> bool:
        return without_region(language) == self._language

    @cached_property
    def _language(self) -> str:
        try:
            tag = json.loads(Path(f"{self.model}.json").read_bytes())["espeak"]["voice"]
        except (OSError, ValueError, LookupError, TypeError):
            tag = self.model.name  # Its clips may be here without it.
        return str(tag).replace("_", "-").partition("-")[0]

    @property
    def needs_download(self) -> bool:
        return bool(self._published) and not os.access(self.model, os.F_OK)

    def download(self) -> None:
        """Fetch a published voice with Piper's own tool. A broken download leaves no model."""
        from tempfile import TemporaryDirectory

        self._check_installed()
        try:
            self.model.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self.model.parent) as draft:
                fetch = [*python_module("piper.download_voices"), "--download-dir", draft]
                subprocess.run([*fetch, "--", self.model.stem], check=True, capture_output=True)
                for name in (f"{self.model.name}.json", self.model.name):
                    Path(draft, name).replace(self.model.with_name(name))
        except subprocess.CalledProcessError as error:
            cause = error.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise VoiceError(f"Cannot download the voice {self._published}: {cause}") from error
        except OSError as error:
            raise VoiceError(f"Cannot save the voice {self._published}: {error}") from error

    def speak(self, sentence: str, into: BinaryIO) -> None:
        into.write(self._ask(sentence))  # whole, or a full disk would leave some in the pipe

    def _ask(self, sentence: str) -> bytes:
        if not self._worker:
            program = python_module("eerie_box.sound.piper_worker")
            command = [*program, str(self.model), str(self._speed)]
            self._worker = _start(command, stderr=subprocess.DEVNULL)
        worker = self._worker
        assert worker.stdin
        assert worker.stdout
        # An error means that the worker has died, or was closed meanwhile.
        with _killed_after(PIPER_TIMEOUT, worker), suppress(OSError, ValueError):
            worker.stdin.write(f"{sentence}\n".encode())
            worker.stdin.flush()
            length = int.from_bytes(worker.stdout.read(4))
            if length and len(clip := worker.stdout.read(length)) == length:
                return clip
        if not self._worker:
            raise Interrupted
        self.close()
        raise EngineDied(f"Piper stopped. Check that {self.model} is whole and fits in memory.")

    def interrupt(self) -> None:
        """Loading the model again takes longer than finishing the sentence, which is kept."""

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()

    def _check_installed(self) -> None:
        if not importlib.util.find_spec("piper"):
            raise VoiceError("Piper is not installed. Install eerie-box with its `piper` extra.")
