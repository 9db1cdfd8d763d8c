"""Journals to keep. Each is made by a process of its own, so that the flames never stutter."""

import asyncio
import logging
import os
import re
from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing, suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import StreamingResponse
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
        try:
            async with self._one_at_a_time:
                output = _output_of(command, partial(self.progress.__setitem__, name))
                try:
                    async with aclosing(output):
                        await _relay(output, name, Request(scope, receive), send)
                finally:
                    self.progress.clear()
        finally:
            self._waiting -= 1


def file_name(tale: int, file_format: str) -> str:
    return f"tale-{tale}.{file_format}"


async def _relay(
    output: AsyncGenerator[bytes, None], name: str, request: Request, send: Send
) -> None:
    """No more is held than a chunk, for a tale's photographs may be larger than the memory."""
    chunk = await anext(output, b"")  # until this comes, a failure can be told in words
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    start = StreamingResponse((), 200, headers, FORMATS[format_of(name)].media_type)
    await send({"type": "http.response.start", "status": 200, "headers": start.raw_headers})
    # Afterwards the answer is left unfinished, so that no browser keeps half a file.
    with suppress(HTTPException, TimeoutError):
        while chunk:
            if await request.is_disconnected():
                return
            async with asyncio.timeout(LONGEST_PAUSE):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            chunk = await anext(output, b"")
        async with asyncio.timeout(LONGEST_PAUSE):
            await send({"type": "http.response.body"})


async def _output_of(command: list[str], report: Progress) -> AsyncGenerator[bytes, None]:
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
    errors = asyncio.create_task(_error_output(process.stderr, report))
    try:
        while chunk := await asyncio.wait_for(process.stdout.read(CHUNK), LONGEST_SILENCE):
            yield chunk
        message = (await errors).decode(errors="replace").strip()
        await process.wait()
    except TimeoutError:
        message = "it took too long"
    finally:
        errors.cancel()
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.stdout.read()  # or `wait` waits for ever on the full pipe
            await process.wait()
    if NO_PDF in message:
        raise HTTPException(501, NO_PDF)
    if process.returncode == LETTERS_LACKING:
        raise HTTPException(409, message.splitlines()[-1])
    if process.returncode:
        log.error("An export failed: %s", message)
        raise HTTPException(500, "The box could not make that file. Its log says why.")


async def _error_output(errors: asyncio.StreamReader, report: Progress) -> bytes:
    """All that the export says, less its progress."""
    message = b""
    async for line in errors:
        if percent := re.fullmatch(rb"(\d+)%\s*", line):
            report(int(percent[1]))
        else:
            message += line
    return message
