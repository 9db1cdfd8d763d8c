"""The routes that add photographs to an entry, and show, turn, even, move and remove them."""

import asyncio
import logging
import secrets
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from subprocess import PIPE
from typing import Annotated

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from eerie_box.errors import Refusal, StoreError
from eerie_box.journal.model import Photo
from eerie_box.journal.photographs import LARGEST_FILE, MOST_IN_AN_ENTRY, REFUSED, Developed
from eerie_box.store import photos as photo_files
from eerie_box.store.opening import Store
from eerie_box.store.snapshots import RESERVED_SPACE
from eerie_box.system import BACKGROUND
from eerie_box.system.subprocesses import at_idle_priority, python_module
from eerie_box.table.edits import Id, SceneKey
from eerie_box.table.shelf import Shelf
from eerie_box.web.backend import Backend
from eerie_box.web.messages import answer, read, read_chunks, tale_in
from eerie_box.web.receipts import KEY, Receipts

log = logging.getLogger(__name__)

LONGEST_JOB = 600.0
TOO_LARGE = f"That file is too large: the limit is {LARGEST_FILE // 1_000_000} MB."


class Address(msgspec.Struct):
    """Where a photograph is, or is to go."""

    scene: SceneKey
    identity: Id
    """The tale's, since a restore may give its number to another while a picture is on its way."""
    id: Id


class Change(msgspec.Struct, forbid_unknown_fields=True):
    """Each field says how things should end up, so that a repeat changes nothing."""

    turns: Annotated[int, msgspec.Meta(ge=0, le=3)] | None = None
    evened: bool | None = None
    place: Annotated[int, msgspec.Meta(ge=0, lt=MOST_IN_AN_ENTRY)] | None = None


class Photos:
    def __init__(self, store: Store, shelf: Shelf, backend: Backend) -> None:
        self._store = store
        self._shelf = shelf
        self._backend = backend
        self._one_at_a_time = asyncio.Lock()

    def routes(self, receipts: Receipts) -> list[Route]:
        one = "/api/tales/{tale}/photos/{id}"
        return [
            Route("/api/photos/{file}", self.show),
            Route("/api/tales/{tale}/photos", self.add, methods=["POST"]),
            Route(one, receipts.once(self.change), methods=["PATCH"]),
            Route(one, receipts.once(self.remove), methods=["DELETE"]),
        ]

    async def show(self, request: Request) -> Response:
        name = request.path_params["file"]
        try:
            content = await asyncio.to_thread(photo_files.read, self._store.data, name)
        except StoreError as error:
            raise HTTPException(404, str(error)) from None
        headers = {"etag": f'"{name}"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type="image/jpeg")

    async def add(self, request: Request) -> Response:
        """A browser may hear no answer until it has sent all, so even a repeat is read through."""
        at = await self._address(request, request.headers.get(KEY) or secrets.token_hex(8))
        upload = read_chunks(request, LARGEST_FILE, HTTPException(413, TOO_LARGE))
        async with self._one_at_a_time:
            developed = await _develop(upload)
            return await self._answer(self._add, at, developed)

    async def change(self, request: Request) -> Response:
        at = await self._address(request, request.path_params["id"])
        change, developed = await read(request, Change), None
        async with self._one_at_a_time:
            photo = await self._backend.ask(self._photo, at)
            turns = photo.turns if change.turns is None else change.turns
            evened = photo.evened if change.evened is None else change.evened
            if (turns, evened) != (photo.turns, photo.evened):
                developed = await _develop(self._source(photo), str(turns), str(int(evened)))
            return await self._answer(self._change, at, developed, change.place)

    async def remove(self, request: Request) -> Response:
        at = await self._address(request, request.path_params["id"])
        return await self._answer(self._remove, at)

    async def _address(self, request: Request, id: str) -> Address:
        given = {**request.query_params, "id": id}
        if "identity" not in given:
            tale = await self._backend.ask(self._store.tale, tale_in(request))
            given["identity"] = tale.identity
        try:
            return msgspec.convert(given, Address)
        except msgspec.ValidationError as error:
            raise HTTPException(400, f"The box could not read that request: {error}.") from None

    async def _source(self, photo: Photo) -> AsyncIterator[bytes]:
        yield await asyncio.to_thread(photo_files.read, self._store.data, photo.source)

    async def _answer(self, job: Callable[..., list[Photo]], *arguments: object) -> Response:
        return answer({"photos": await self._backend.ask(job, *arguments)})

    # The rest run on the table's thread.

    def _add(self, at: Address, developed: Developed) -> list[Photo]:
        photos, receipt = self._photos(at), f"photo {at.id}"
        if any(photo.id == at.id for photo in photos) or self._store.receipt(receipt) is not None:
            return photos
        if len(photos) >= MOST_IN_AN_ENTRY:
            raise Refusal(f"An entry holds {MOST_IN_AN_ENTRY} photographs, and this one is full.")
        if shutil.disk_usage(self._store.data).free < RESERVED_SPACE:  # which is kept for words
            raise StoreError("The box's disk is too full for a photograph. Delete a tale or two.")
        photos.append(_described(at.id, developed))
        with self._store.receipted(receipt):
            return self._save(at, photos, *{developed.source, developed.shown})

    def _change(self, at: Address, developed: Developed | None, place: int | None) -> list[Photo]:
        photos, photo = self._photos(at), self._photo(at)
        place = photos.index(photo) if place is None else place
        photos.remove(photo)
        photos.insert(place, _described(at.id, developed) if developed else photo)
        return self._save(at, photos, developed.shown) if developed else self._save(at, photos)

    def _remove(self, at: Address) -> list[Photo]:
        photos = self._photos(at)
        kept = [photo for photo in photos if photo.id != at.id]
        return photos if kept == photos else self._save(at, kept)

    def _tale(self, at: Address) -> int:
        if not (tale := self._store.tale_known_as(at.identity)):
            raise Refusal("That was not saved: its tale is not on this box.")
        return tale.id

    def _photos(self, at: Address) -> list[Photo]:
        return list(self._shelf.entry(self._tale(at), at.scene).photos)

    def _photo(self, at: Address) -> Photo:
        if not (photo := next((p for p in self._photos(at) if p.id == at.id), None)):
            raise HTTPException(404, "That photograph is no longer in its entry.")
        return photo

    def _save(self, at: Address, photos: list[Photo], *files: bytes) -> list[Photo]:
        self._shelf.save_photos(self._tale(at), at.scene, tuple(photos), files)
        self._backend.photos_changed()
        return photos


def _described(id: str, made: Developed) -> Photo:
    file, source = photo_files.name_of(made.shown), photo_files.name_of(made.source)
    return Photo(id, file, made.width, made.height, source, made.turns, made.evened)


async def _develop(picture: AsyncIterator[bytes], *arguments: str) -> Developed:
    """The picture goes down a pipe as it comes, so neither the service nor the disk holds it."""
    command = at_idle_priority([*python_module("eerie_box.journal.darkroom"), *arguments])
    darkroom = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, **BACKGROUND
    )
    assert darkroom.stdin
    try:
        async with asyncio.timeout(LONGEST_JOB):
            with suppress(ConnectionError):  # it has died, and will say why
                async for chunk in picture:
                    darkroom.stdin.write(chunk)
                    await darkroom.stdin.drain()
            darkroom.stdin.close()
            printed, errors = await darkroom.communicate()
    except TimeoutError:
        raise HTTPException(408, "That picture took too long. Try again.") from None
    finally:
        with suppress(ProcessLookupError):
            darkroom.kill()
        await darkroom.wait()
    if darkroom.returncode == REFUSED:
        raise Refusal(printed.decode())
    if darkroom.returncode:
        log.error("The darkroom gave %s: %s", darkroom.returncode, errors.decode(errors="replace"))
        raise HTTPException(500, "The box could not read that picture. Its log says why.")
    return msgspec.msgpack.decode(printed, type=Developed)
