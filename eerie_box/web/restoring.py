"""Restoring from the page: at once, or after an account of what will be replaced."""

import asyncio
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from eerie_box.errors import Refusal
from eerie_box.store import backup_jobs, backups, database, photos
from eerie_box.store.backup_jobs import FILE, NO_BACKUP
from eerie_box.store.backup_places import Backup, Ledger, backups_in, places, read_note
from eerie_box.store.failures import store_errors
from eerie_box.store.files import work_folder
from eerie_box.store.snapshots import RESERVED_SPACE
from eerie_box.web.backend import Backend
from eerie_box.web.messages import answer, read_chunks
from eerie_box.web.receipts import Receipts

T = TypeVar("T")

MB = 1_000_000
LARGEST_BACKUP = 4000 * MB
"""About the most that a file on a FAT stick can hold."""
SIGNATURE = b"SQLite format 3\0"
LONGEST_DOUBT = 600.0
"""Seconds for which a backup waits for its owner's word."""
KEPT_ON_THE_BOX = ("replaced-", "before-upgrade.")


class Proposal(NamedTuple):
    """A checked backup, in a folder that `clean_up` removes."""

    folder: Path
    clean_up: ExitStack


class Restoring:
    def __init__(self, data: Path, folder: str, backend: Backend, turn: asyncio.Lock) -> None:
        self._data = data
        self._folder = folder
        self._backend = backend
        self._turn = turn
        self._proposals: dict[str, Proposal] = {}
        """One at most, by its id."""

    def routes(self, receipts: Receipts) -> list[Route]:
        return [
            Route("/api/restore", receipts.once(self.restore), methods=["POST"]),
            Route("/api/restores", self.propose, methods=["POST"]),
            Route("/api/restores/{id}", receipts.once(self.confirm), methods=["POST"]),
            Route("/api/restores/{id}", self.cancel, methods=["DELETE"]),
        ]

    def largest(self) -> int:
        """A restore needs room for three copies of the backup, and a backup of what it replaces."""
        with store_errors("Cannot use the data folder"):
            ours = (self._data / database.FILE_NAME).stat().st_size
            room = shutil.disk_usage(self._data).free - RESERVED_SPACE - 2 * ours
            room -= photos.size(self._data)
        return max(0, min(LARGEST_BACKUP, room // 3))

    def on_offer(self) -> dict[str, list[dict[str, object]] | None]:
        """The backups in each place, or None for one that cannot be read."""
        box = read_note(self._data, Ledger).box

        def shown(b: Backup) -> dict[str, object]:
            return {"name": b.path.name, "number": b.number, "date": b.date, "is_own": b.box == box}

        kept = self._kept().items()
        return {place: None if found is None else [*map(shown, found)] for place, found in kept}

    async def restore(self, request: Request) -> Response:
        with self._new_folder() as folder:
            await self._receive(request, folder / FILE)
            async with self._turn:
                return await self._restore_from(folder)

    async def propose(self, request: Request) -> Response:
        """Take a backup, as the body or by its `place` and `name`, and say what it would do."""
        wanted, key = request.query_params, secrets.token_hex(8)
        with ExitStack() as stack:
            folder = stack.enter_context(self._new_folder())
            if "place" in wanted:
                await asyncio.to_thread(self._fetch, wanted["place"], wanted.get("name"), folder)
            else:
                await self._receive(request, folder / FILE)
            async with self._turn:
                account = await self._run(backup_jobs.examine, folder)
            if await request.is_disconnected():
                raise ClientDisconnect
            self._drop(*self._proposals)
            self._proposals[key] = Proposal(folder, stack.pop_all())
        asyncio.get_running_loop().call_later(LONGEST_DOUBT, self._drop, key)
        kept_as = database.unused_name(self._data, "replaced").name
        return answer({"id": key, "account": account, "kept_as": kept_as})

    async def confirm(self, request: Request) -> Response:
        if not (proposal := self._proposals.pop(request.path_params["id"], None)):
            raise HTTPException(410, "The box no longer holds that backup. Choose it again.")
        with proposal.clean_up:
            async with self._turn:
                return await self._restore_from(proposal.folder)

    async def cancel(self, request: Request) -> Response:
        self._drop(request.path_params["id"])
        return answer({})

    def _drop(self, *keys: str) -> None:
        for key in self._proposals.keys() & keys:
            self._proposals.pop(key).clean_up.close()

    async def _restore_from(self, folder: Path) -> Response:
        with ExitStack() as stack:
            await asyncio.to_thread(stack.enter_context, backups.restoring(self._data))
            await self._run(backup_jobs.prepare, folder)
            reply = await self._backend.ask(self._backend.play, "restore", None, None)
        self._drop(*self._proposals)  # its account is no longer true
        return answer(reply, 200 if reply.ok else 507)

    async def _run(self, job: Callable[[Path, Path], T], folder: Path) -> T:
        return await asyncio.to_thread(backup_jobs.run, job, self._data, folder)

    @contextmanager
    def _new_folder(self) -> Iterator[Path]:
        with store_errors("Nothing was restored"), work_folder(self._data) as folder:
            yield folder

    async def _receive(self, request: Request, path: Path) -> None:
        largest, start = self.largest(), b""
        with path.open("wb") as file:
            async for chunk in read_chunks(request, largest, _too_large(largest)):
                start += chunk[: len(SIGNATURE) - len(start)]
                if not SIGNATURE.startswith(start):
                    break
                await asyncio.to_thread(file.write, chunk)
        if start != SIGNATURE:
            raise Refusal(NO_BACKUP)

    def _fetch(self, place: str, name: str | None, folder: Path) -> None:
        """To the card, so that the stick can be pulled out without harm."""
        found = self._kept().get(place) or ()
        if not (path := next((b.path for b in found if b.path.name == name), None)):
            raise Refusal("That backup is no longer there.")
        if path.stat().st_size > (largest := self.largest()):
            raise _too_large(largest)
        shutil.copyfile(path, folder / FILE)

    def _kept(self) -> dict[str, list[Backup] | None]:
        kept: dict[str, list[Backup] | None] = {}
        for name, place in places(self._folder).items():
            kept[name] = None
            with suppress(OSError):
                kept[name] = backups_in(place) if name == "stick" or place.exists() else []
        kept["box"] = [b for b in backups_in(self._data) if b.path.name.startswith(KEPT_ON_THE_BOX)]
        return kept


def _too_large(largest: int) -> HTTPException:
    limit = "the limit is" if largest == LARGEST_BACKUP else "the box has room for only"
    return HTTPException(413, f"That file is too large: {limit} {largest // MB} MB.")
