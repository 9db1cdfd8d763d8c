"""The player's own scenario files."""

from contextlib import suppress
from pathlib import Path

from eerie_box.games.game import OwnFiles

FOLDER = "scenarios"
MOST_READ = 1 << 20
"""Bytes read from a file: enough for a game to see that one is past its limit."""


def read_own_files(data: Path) -> OwnFiles:
    """Hidden files, such as the ._ twins that macOS leaves, are passed over."""
    files = {}
    for path in sorted((data / FOLDER).glob("[!.]*.[tT][oO][mM][lL]")):
        with suppress(OSError), path.open("rb") as file:
            files[path.name] = file.read(MOST_READ)
    return files
