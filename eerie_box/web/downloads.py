"""Journals to keep. Each is made by a process of its own, so that the flames never stutter."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import aclosing, suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE
from textwrap import shorten
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from eerie_box.errors import NO_PDF, Refusal
from eerie_box.games.commands import keyword
from eerie_box.paper.export import FORMATS, LETTERS_LACKING, Progress, format_of
from eerie_box.paper.printables import PAPER
from eerie_box.system import BACKGROUND
from eerie_box.system.subprocesses import at_idle_priority, python_module
from eerie_box.web.messages import LONGEST_PAUSE

log = logging.getLogger(__name__)

FLAGS = ("no-mechanics", "words-only", "markdown", "booklet", "every-letter")
MOST_WAITING = 4
LONGEST_SILENCE = 300.0
CHUNK = 64 << 10
WARNING, LONGEST_WARNING = "Warning: ", 400
"""How the command begins to tell of damage, and how much of that the page is told."""


class Downloads:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0
        self.progress: dict[str, int] = {}
        """The percentage done of the file that is being made, by its name."""

    def export(self, tale: int, file_format: str, asked: Mapping[str, str]) -> ASGIApp:
        """`asked` names the options that are wanted. Any other word in it is passed over."""
        options = [f"--format={file_format}", f"--data={self._data}", "--progress"]
        options += [f"--{flag}" for flag in FLAGS if flag in asked]
        if "booklet" in asked:
            if file_format != "pdf":
                raise Refusal("A booklet is always a PDF.")
            paper = keyword(asked.get("paper", PAPER.choices[0]), "The paper", PAPER.choices)
            options.append(f"--paper={paper}")
        return self.make(["export", str(tale), *options], file_name(tale, file_format))

    def make(self, arguments: list[str], name: str) -> ASGIApp:
        """A download of what `eerie-box` writes when it is given these, once its turn has come."""
        return partial(self._serve, [*python_module("eerie_box"), *arguments], name)

    async def _serve(
        self, command: list[str], name: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        if self._waiting >= MOST_WAITING:
            raise HTTPException(429, "The box is busy with other downloads. Try again shortly.")
        self._waiting += 1
        said: list[str] = []
        output = _output_of(command, said, partial(self.progress.__setitem__, name))
        try:
            async with self._one_at_a_time, aclosing(output):
                chunk = await anext(output, b"")  # until this comes, a failure can be told in words
                headers = _headers(name, said)
                await send({"type": "http.response.start", "status": 200, "headers": headers})
                # Now it can only leave the answer unfinished, so that no browser keeps half a file.
                with suppress(HTTPException, TimeoutError):
                    await _relay(chunk, output, Request(scope, receive), send)
        finally:
            self._waiting -= 1
            self.progress.pop(name, None)


def file_name(tale: int, file_format: str) -> str:
    return f"tale-{tale}.{file_format}"


def _headers(name: str, said: list[str]) -> list[tuple[bytes, bytes]]:
    warning = " ".join(line.removeprefix(WARNING) for line in said if line.startswith(WARNING))
    return [
        (b"content-type", FORMATS[format_of(name)].media_type.encode()),
        (b"content-disposition", f'attachment; filename="{name}"'.encode()),
        (b"eerie-box-warning", quote(shorten(warning, LONGEST_WARNING)).encode()),
    ]


async def _relay(chunk: bytes, rest: AsyncIterator[bytes], request: Request, send: Send) -> None:
    """No more is held than a chunk, for a tale's photographs may be larger than the memory."""
    while not await request.is_disconnected():
        async with asyncio.timeout(LONGEST_PAUSE):
            await send({"type": "http.response.body", "body": chunk, "more_body": bool(chunk)})
        if not chunk:
            return
        chunk = await anext(rest, b"")


async def _output_of(
    command: list[str], said: list[str], report: Progress
) -> AsyncGenerator[bytes, None]:
    process = await asyncio.create_subprocess_exec(
        *at_idle_priority(command),
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        **BACKGROUND,
    )
    assert process.stdout
    assert process.stderr
    errors = asyncio.create_task(_listen(process.stderr, said, report))
    try:
        while chunk := await asyncio.wait_for(process.stdout.read(CHUNK), LONGEST_SILENCE):
            yield chunk
        await asyncio.gather(errors, process.wait())
    except TimeoutError:
        said.append("it took too long")
    finally:
        errors.cancel()
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.stdout.read()  # or `wait` waits for ever on the full pipe
            await process.wait()
    message = "\n".join(said)
    if NO_PDF in message:
        raise HTTPException(501, NO_PDF)
    if process.returncode == LETTERS_LACKING:
        raise HTTPException(409, said[-1])
    if process.returncode:
        log.error("An export failed: %s", message)
        raise HTTPException(500, "The box could not make that file. Its log says why.")


async def _listen(errors: asyncio.StreamReader, said: list[str], report: Progress) -> None:
    """Adds to `said` all that the command says, less its progress."""
    async for line in errors:
        if percent := re.fullmatch(rb"(\d+)%\s*", line):
            report(int(percent[1]))
        else:
            said.append(line.decode(errors="replace").rstrip())
