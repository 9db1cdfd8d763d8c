"""The player's own scenario files."""

import logging
from pathlib import Path

from eerie_box.games.game import OwnFiles

log = logging.getLogger(__name__)

FOLDER = "scenarios"
MOST_READ = 1 << 20
"""Bytes read from a file: enough for a game to see that one is past its limit."""


def read_own_files(data: Path) -> OwnFiles:
    """Hidden files, such as the ._ twins that macOS leaves, are passed over."""
    files = {}
    for path in sorted((data / FOLDER).glob("[!.]*.[tT][oO][mM][lL]")):
        try:
            with path.open("rb") as file:
                files[path.name] = file.read(MOST_READ)
        except OSError as error:
            log.warning("Left out %s: %s.", path, error.strerror)
    return files
