"""The player's own scenario files, and the drafts of those being written on the page."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eerie_box.games.game import OwnFiles

log = logging.getLogger(__name__)

FOLDER = "scenarios"
UNFINISHED = ".draft"
MOST_READ = 1 << 20
"""Bytes read from a file: enough for a game to see that one is past its limit."""


def own_paths(data: Path) -> list[Path]:
    return _paths(data, ".toml")


def draft_paths(data: Path) -> list[Path]:
    return _paths(data, UNFINISHED)


def backed_up_paths(data: Path) -> list[Path]:
    return _paths(data, ".toml", UNFINISHED)


def _paths(data: Path, *suffixes: str) -> list[Path]:
    """Hidden files, such as the ._ twins that macOS leaves, are passed over."""
    folder = data / FOLDER
    paths = folder.iterdir() if folder.is_dir() else ()
    return sorted(p for p in paths if p.suffix.lower() in suffixes and not p.name.startswith("."))


def read_own_files(data: Path) -> OwnFiles:
    """All that can be read: one bad file must not stop a tale from beginning."""
    files = {}
    with _left_out():
        for path in own_paths(data):
            with _left_out(), path.open("rb") as file:
                files[path.name] = file.read(MOST_READ)
    return files


@contextmanager
def _left_out() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        log.warning("Left out %s: %s.", error.filename, error.strerror)
