"""Journals to keep. Each is made by a process of its own, so that the flames never stutter."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

from starlette.exceptions import HTTPException

from eerie_box.subprocesses import in_spare_time, python_module
from eerie_box.system import BACKGROUND

log = logging.getLogger(__name__)

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "html": "text/html",
    "md": "text/markdown",
    "json": "application/json",
}
MOST_WAITING = 4
LONGEST_EXPORT = 300.0


class Downloads:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._press = asyncio.Lock()
        self._waiting = 0

    async def export(self, tale: int, file_format: str, mechanics: bool) -> bytes:
        if self._waiting >= MOST_WAITING:
            raise HTTPException(429, "The box is busy with other downloads. Try again shortly.")
        options = [f"--format={file_format}", f"--data={self._data}"]
        if not mechanics:
            options.append("--no-mechanics")
        self._waiting += 1
        try:
            async with self._press:
                return await _output_of(
                    [*python_module("eerie_box"), "export", str(tale), *options]
                )
        finally:
            self._waiting -= 1


async def _output_of(command: list[str]) -> bytes:
    process = await asyncio.create_subprocess_exec(
        *in_spare_time(command), stdin=DEVNULL, stdout=PIPE, stderr=PIPE, **BACKGROUND
    )
    try:
        document, complaint = await asyncio.wait_for(process.communicate(), LONGEST_EXPORT)
    except TimeoutError:
        document, complaint = b"", b"it took too long"
    finally:
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    if process.returncode:
        log.error("An export failed: %s", complaint.decode(errors="replace").strip())
        raise HTTPException(500, "The box could not make that file. Its log says why.")
    return document
