"""A folder of WAV files, each named after what it holds, which never outgrows its limit."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

LIMIT = 400_000_000
"""Bytes: about two and a half hours of speech."""
WAV_HEADER = 44


class ClipCache:
    def __init__(self, folder: Path, limit: int = LIMIT) -> None:
        self._folder = folder
        self._limit = limit
        self._lock = threading.Lock()
        self._size: int | None = None

    def find(self, key: str) -> Path | None:
        clip = self._path(key)
        try:
            with clip.open("rb") as file:
                header = file.read(WAV_HEADER)
                size = file.seek(0, os.SEEK_END)
        except OSError:
            return None
        if header[:4] != b"RIFF" or int.from_bytes(header[4:8], "little") + 8 != size:
            return None
        with suppress(OSError):  # A read-only cache still plays.
            os.utime(clip)
        return clip

    def keep(self, key: str, wav: bytes) -> Path:
        """Store a clip whole, or raise OSError and leave nothing behind."""
        clip = self._path(key)
        draft = clip.with_suffix(f".{os.getpid()}.part")
        with self._lock:
            self._folder.mkdir(parents=True, exist_ok=True)
            if self._size is None or self._size + len(wav) > self._limit:
                self._size = self._make_room(len(wav))
            try:
                # Not synced, as the player is waiting: `find` spots a clip cut off by a power cut.
                draft.write_bytes(wav)
                draft.replace(clip)
            except OSError:
                draft.unlink(missing_ok=True)
                raise
            self._size += len(wav)
        return clip

    def _path(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.wav"

    def _make_room(self, needed: int) -> int:
        """Drop the clips unheard for longest, and give the size of those that are left."""
        clips = []
        for entry in os.scandir(self._folder):
            if entry.name.endswith((".wav", ".part")):
                with suppress(FileNotFoundError):  # `eerie-box voice` may be at work here too.
                    status = entry.stat()
                    clips.append((status.st_mtime, status.st_size, entry.name))
        total = sum(size for _, size, _ in clips)
        if total + needed > self._limit:
            for _, size, name in sorted(clips):
                # A tenth to spare, so that the folder is not read again for every new clip.
                if total + needed <= 0.9 * self._limit:
                    break
                (self._folder / name).unlink(missing_ok=True)
                total -= size
        return total
