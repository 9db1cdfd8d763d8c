"""Backups on the page: what the box has, a download, and a backup to its stick or folder."""

import asyncio
import os
import tempfile
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from eerie_box.errors import Refusal, StoreError
from eerie_box.store import backup_jobs, backups, database, photos
from eerie_box.store.backup_places import STICK, LastCopy, keep_note, places, read_note
from eerie_box.store.failures import store_errors
from eerie_box.store.files import work_folder
from eerie_box.store.opening import Store
from eerie_box.web.backend import Backend
from eerie_box.web.messages import LONGEST_PAUSE, answer
from eerie_box.web.receipts import Receipts
from eerie_box.web.restoring import Restoring

if TYPE_CHECKING:
    from eerie_box.store.nightly import Nightly

CHUNK = 64 << 10


class Backups:
    def __init__(
        self, store: Store, folder: str, nightly: "Nightly | None", backend: Backend
    ) -> None:
        self._store = store
        self._data = store.data
        self._folder = folder
        self._nightly = nightly
        self._ask = backend.ask
        self._one_at_a_time = asyncio.Lock()
        """Each job needs a Python of its own, and room for several copies of the tales."""
        self._restoring = Restoring(store.data, folder, backend, self._one_at_a_time)

    def routes(self, receipts: Receipts) -> list[Route]:
        return [
            Route("/api/backup", self.download),
            Route("/api/backups", self.overview),
            Route("/api/backups", self.back_up_now, methods=["POST"]),
            Route("/api/backups/last", self.last_copy),
            *self._restoring.routes(receipts),
        ]

    async def overview(self, request: Request) -> Response:
        return answer(
            {
                "takes_stick": STICK in os.environ,
                "folder": self._folder,
                "largest": await asyncio.to_thread(self._restoring.largest),
                "places": await asyncio.to_thread(self._restoring.on_offer),
            }
        )

    async def last_copy(self, request: Request) -> Response:
        """The box's own date lets the page say whether its clock is to be trusted."""
        last = read_note(self._data, LastCopy)
        is_behind = last.mark != await self._ask(backups.mark_of, self._store, self._data)
        today = date.today()
        return answer({"to": last.to, "date": last.date, "is_behind": is_behind, "today": today})

    async def back_up_now(self, request: Request) -> Response:
        somewhere = await asyncio.to_thread(places, self._folder)
        if not (self._nightly and somewhere):
            raise Refusal("The box has no USB stick or folder to back up to.")
        if problem := await asyncio.wrap_future(await self._ask(self._nightly.back_up)):
            raise StoreError(f"The backup fell short: {problem}.")
        return answer({})

    async def download(self, request: Request) -> ASGIApp:
        return self._make_and_send

    async def _make_and_send(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, data = Request(scope, receive), self._data
        # A card that has turned read-only needs its backup most of all.
        is_read_only = database.unwritable(data / database.FILE_NAME)
        with ExitStack() as stack:
            async with self._one_at_a_time:
                if await request.is_disconnected():
                    return
                with store_errors("The box has nowhere to make a backup"):
                    room = Path(tempfile.gettempdir()) if is_read_only else data
                    folder = stack.enter_context(work_folder(room))
                held = await asyncio.to_thread(backup_jobs.run, backup_jobs.save, data, folder)
            with suppress(TimeoutError):  # the phone has stopped reading
                if await _send_file(request, send, folder / backup_jobs.FILE, held):
                    keep_note(data, LastCopy("download", str(date.today()), held.mark))


async def _send_file(request: Request, send: Send, path: Path, held: backups.BackedUp) -> bool:
    """Says whether all of it went."""
    headers = {
        "content-length": str(path.stat().st_size),
        "content-disposition": f'attachment; filename="eerie-box-{date.today()}.db"',
        "eerie-box-damaged": "true" if held.damage else "false",
        "eerie-box-missing": quote(photos.missing_from(held.missing)),
    }
    start = Response(headers=headers, media_type="application/octet-stream")
    await send({"type": "http.response.start", "status": 200, "headers": start.raw_headers})
    with path.open("rb") as file:
        while request.method == "GET" and (chunk := await asyncio.to_thread(file.read, CHUNK)):
            if await request.is_disconnected():
                return False
            async with asyncio.timeout(LONGEST_PAUSE):
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
    async with asyncio.timeout(LONGEST_PAUSE):
        await send({"type": "http.response.body"})
    return request.method == "GET"
