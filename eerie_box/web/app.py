"""The page's application, and its routes for playing and writing."""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec import Struct
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp

from eerie_box.errors import Refusal, StoreError
from eerie_box.games import game_names
from eerie_box.games.commands import keyword, proper_name
from eerie_box.games.english_eerie.library import EXAMPLE, shipped_file
from eerie_box.games.english_eerie.scenario_file import LARGEST_IMPORT, is_json
from eerie_box.paper.export import FORMATS
from eerie_box.sound.narrator import Narrator
from eerie_box.sound.settings import VOICE_CACHE
from eerie_box.store.scenarios import (
    NameTaken,
    import_scenarios,
    keep_scenario,
    own_scenarios,
    remove_scenario,
)
from eerie_box.table.edits import Save
from eerie_box.table.menu import game_question
from eerie_box.web import files
from eerie_box.web.backend import Backend
from eerie_box.web.broadcast import Broadcast
from eerie_box.web.downloads import Downloads, file_name
from eerie_box.web.gate import ADMITTED, COOKIE, PAIRING, RECEIPTS, Gate, is_admitted
from eerie_box.web.messages import answer, read, read_bytes, refusal, tale_in
from eerie_box.web.pairing import Pairing
from eerie_box.web.phones import Phones, phone_id
from eerie_box.web.receipts import KEY, Receipts
from eerie_box.web.stream import Stream

log = logging.getLogger(__name__)

MOST_PAGES = 32
LARGEST_WRITING = 1280 * 1024
"""Bytes: an entry and the text that it started from, however JSON spells them."""
COOKIE_LIFE = 400 * 24 * 3600


class Tap(Struct):
    line: str
    turn: str | None = None


class Guess(Struct):
    code: str
    name: str = ""
    pin: str = ""


def build_app(api: "Api", names: tuple[str, ...], more: Iterable[BaseRoute]) -> ASGIApp:
    """`more` are the routes that have modules of their own."""
    once = api.receipts.once
    routes = [
        *more,
        Route("/", files.page_file),
        Route("/static/{name}", files.page_file),
        Route("/api/events", api.events),
        Route("/api/command", once(api.command), methods=["POST"]),
        Route(RECEIPTS + "{key}", api.receipts.outcome, methods=["POST"]),
        Route("/api/games", api.games),
        Route("/api/games/{game}", api.setup),
        Route("/api/tales", api.tales),
        Route("/api/tales/{tale}", api.journal),
        Route("/api/tales/{tale}/writing", api.write, methods=["PUT"]),
        Route("/api/tales/{tale}/journal.{format}", api.download),
        Route("/api/tales/{tale}/journal.{format}/progress", api.download_progress),
        Route("/api/decks", api.decks),
        Route("/api/tags", api.tags),
        Route("/api/scenarios", api.scenarios),
        Route("/api/scenarios", once(api.upload), methods=["POST"]),
        Route("/api/scenarios/example", api.example),
        Route("/api/scenarios/{name}", once(api.remove_scenario), methods=["DELETE"]),
        Route("/api/voice/{clip}", api.clip),
        Route("/api/weather/{piece}", api.weather),
        Route("/api/phones", api.paired_phones),
        Route("/api/phones/{phone}", once(api.revoke), methods=["DELETE"]),
        Route(PAIRING, api.show_code, methods=["POST"]),
        Route(PAIRING, once(api.pair), methods=["PUT"]),
    ]
    failures = (HTTPException, Refusal, StoreError, ClientDisconnect, Exception)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _explain))
    return Gate(app, names, api.phones)


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.status_code, error.detail)
        case NameTaken():
            return refusal(409, str(error))
        case Refusal() | ClientDisconnect():
            return refusal(422, str(error))
        case StoreError():
            return refusal(507, str(error))
    if not request.scope["state"][ADMITTED]:  # a stranger must not be able to fill the log
        return refusal(500, "The box could not do that.")
    log.error("The page asked for something that failed", exc_info=error)
    return refusal(500, "The box could not do that. Its log says why.")


class Api:
    def __init__(
        self,
        data: Path,
        backend: Backend,
        broadcast: Broadcast,
        narrator: Narrator,
        phones: Phones,
        pairing: Pairing,
    ) -> None:
        self.phones = phones
        self.receipts = Receipts(self._recall, partial(is_admitted, phones=phones))
        self._data = data
        self._backend = backend
        self._ask = backend.ask
        self._broadcast = broadcast
        self._narrator = narrator
        self._pairing = pairing
        self.downloads = Downloads(data)

    async def events(self, request: Request) -> ASGIApp:
        if len(self._broadcast.streams) >= MOST_PAGES:
            raise HTTPException(503, f"The box serves {MOST_PAGES} pages at once. Close one.")
        admitted = partial(is_admitted, request, self.phones)
        wanted = request.query_params
        stream = Stream(admitted, wants_sound="sound" in wanted, wants_changes="changes" in wanted)
        return partial(self._broadcast.serve, stream)

    async def command(self, request: Request) -> Response:
        tap = await read(request, Tap)
        reply = await self._ask(self._backend.play, tap.line, tap.turn, request.headers.get(KEY))
        return answer(reply, 200 if reply.ok else 422)

    async def games(self, request: Request) -> Response:
        return answer(await self._ask(game_question))

    async def setup(self, request: Request) -> Response:
        game = keyword(request.path_params["game"], "The game", game_names())
        return answer(await self._ask(self._backend.setup_questions, game))

    async def tales(self, request: Request) -> Response:
        return answer([listing._asdict() for listing in await self._ask(self._backend.tales)])

    async def journal(self, request: Request) -> Response:
        return answer(await self._ask(self._backend.journal, tale_in(request)))

    async def write(self, request: Request) -> Response:
        tale, save = tale_in(request), await read(request, Save, LARGEST_WRITING)
        return answer(await self._ask(self._backend.write, tale, save))

    async def download(self, request: Request) -> ASGIApp:
        file_format = keyword(request.path_params["format"], "The format", FORMATS)
        tale = (await self._ask(self._backend.listing, tale_in(request))).id
        return self.downloads.export(tale, file_format, request.query_params)

    async def download_progress(self, request: Request) -> Response:
        file_format = keyword(request.path_params["format"], "The format", FORMATS)
        name = file_name(tale_in(request), file_format)
        return answer({"percent": self.downloads.progress.get(name)})

    async def decks(self, request: Request) -> Response:
        return answer(await self._ask(self._backend.decks))

    async def tags(self, request: Request) -> Response:
        return answer(await self._ask(self._backend.tags))

    async def scenarios(self, request: Request) -> Response:
        return answer(own_scenarios(self._data))

    async def remove_scenario(self, request: Request) -> Response:
        if not remove_scenario(self._data, name := request.path_params["name"]):
            raise HTTPException(404, f"You have no scenario called {name}.")
        return answer({})

    async def upload(self, request: Request) -> Response:
        content = await read_bytes(request, LARGEST_IMPORT)
        name, replace = request.query_params.get("name", ""), "replace" in request.query_params
        if not is_json(name, content):
            return answer({"title": keep_scenario(self._data, name, content, replace)})
        language = request.query_params.get("language", "")
        return answer(
            await asyncio.to_thread(import_scenarios, self._data, name, content, language, replace)
        )

    async def example(self, request: Request) -> Response:
        headers = {"content-disposition": 'attachment; filename="my-scenario.toml"'}
        return Response(shipped_file(EXAMPLE), headers=headers, media_type="application/toml")

    async def clip(self, request: Request) -> Response:
        return files.clip(self._data / VOICE_CACHE, request.path_params["clip"])

    async def weather(self, request: Request) -> Response:
        return files.weather(self._narrator.weather, request.path_params["piece"])

    async def paired_phones(self, request: Request) -> Response:
        own = phone_id(request.cookies.get(COOKIE, ""))
        return answer({"phones": self.phones.all(), "own": own})

    async def revoke(self, request: Request) -> Response:
        phone = self.phones.revoke(request.path_params["phone"])
        await self._ask(self._backend.changed)
        return answer(phone)

    async def show_code(self, request: Request) -> Response:
        await self._ask(self._pairing.ask)
        return answer({})

    async def pair(self, request: Request) -> Response:
        guess = await read(request, Guess)
        name = proper_name("".join(filter(str.isprintable, guess.name)).strip() or "Phone")
        if self._pairing.pin.is_set():
            await self._ask(self._pairing.count_pin, guess.code, guess.pin)
            if not await asyncio.to_thread(self._pairing.pin.matches, guess.pin):
                await self._ask(self._pairing.refuse_pin)
        await self._ask(self._pairing.redeem, guess.code)
        response = answer({})
        secret = self.phones.add(name)
        response.set_cookie(COOKIE, secret, COOKIE_LIFE, httponly=True, samesite="strict")
        await self._ask(self._pairing.confirm)
        return response

    async def _recall(self, key: str) -> Response | None:
        reply = await self._ask(self._backend.recall, key)
        return answer(reply) if reply else None
