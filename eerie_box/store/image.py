"""Reads the database and its write-ahead log as bytes, for when SQLite cannot or would mislead.

SQLite takes a bad frame for the end of the log, and drops all that follows without a word. The
layouts are those of https://sqlite.org/fileformat2.html.
"""

import sqlite3
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PAGE = 4096
_LOG_HEADER, _FRAME_HEADER = 32, 24
_FRAME = _FRAME_HEADER + PAGE
_BIG_ENDIAN_LOG = b"\x37\x7f\x06\x83"


class Frame(NamedTuple):
    page: int
    content: bytes
    commits: bool
    is_intact: bool


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def has_log(path: Path) -> bool:
    """Whether there is play in the log, which the file itself may lack."""
    try:
        return log_of(path).stat().st_size > 0
    except FileNotFoundError:
        return False


def log_is_damaged(path: Path) -> bool:
    """Whether SQLite would drop a finished transaction. An unfinished one was never shown."""
    log = _read_log(path)
    # A running service may be half way through writing a frame, so look twice.
    return not all(frame.is_intact for frame in _committed(log)) and log == _read_log(path)


def image_of(path: Path, with_log: bool = True) -> bytearray:
    """The file with every commit in its log laid over it, damaged or not.

    Closing a file lets go of the process's locks on it, so hold no connection that writes.
    """
    image = bytearray(path.read_bytes() if path.is_file() else b"")
    frames = _committed(_read_log(path)) if with_log else []
    most = len(image) // PAGE + len(frames) + 1
    for frame in frames:
        if 0 < frame.page <= most:
            end = frame.page * PAGE
            image.extend(bytes(max(0, end - len(image))))
            image[end - PAGE : end] = frame.content
    return image


def connect(image: bytearray) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    if len(image) >= PAGE:
        image[18:20] = b"\1\1"  # a database in memory can have no log
        database.deserialize(image)
    return database


def _read_log(path: Path) -> bytes:
    try:
        return log_of(path).read_bytes()
    except FileNotFoundError:
        return b""


def _committed(log: bytes) -> list[Frame]:
    frames = list(_frames(log))
    while frames and not frames[-1].commits:
        frames.pop()
    return frames


def _frames(log: bytes) -> Iterator[Frame]:
    """Those of the log's present run. What is left of earlier runs has other salts."""
    if len(log) < _LOG_HEADER + _FRAME:
        return
    order = ">" if log.startswith(_BIG_ENDIAN_LOG) else "<"
    before = log[24:32]
    has_header = any(log[:4]) and _summed(order, bytes(8), log[:24]) == before
    salts = log[16:24] if has_header else log[40:48]
    for start in range(_LOG_HEADER, len(log) - _FRAME + 1, _FRAME):
        head, content = log[start : start + 24], log[start + 24 : start + _FRAME]
        page, size = struct.unpack_from(">II", head)
        is_summed = _summed(order, before, head[:8] + content) == head[16:]
        if is_summed or head[8:12] == salts[:4] or head[12:16] == salts[4:]:
            is_intact = has_header and is_summed and head[8:16] == salts
            # The word that marks a commit may be the one that was damaged.
            was_commit = not is_intact and any(
                _summed(order, before, head[:4] + (1 << bit).to_bytes(4) + content) == head[16:]
                for bit in range(0 if size else 20)
            )
            yield Frame(page, content, bool(size) or was_commit, is_intact)
        before = head[16:]


def _summed(order: str, before: bytes, content: bytes) -> bytes:
    first, second = struct.unpack(">II", before)
    for even, odd in struct.iter_unpack(f"{order}II", content):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)
