"""Every route of the page."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from eerie_box.ambience.voice_settings import VOICE_CACHE
from eerie_box.config import Web
from eerie_box.games import GAMES
from eerie_box.games.commands import Refusal, keyword, proper_name
from eerie_box.games.english_eerie.scenario import EXAMPLE, LARGEST_FILE, shipped_file
from eerie_box.store.errors import StoreError
from eerie_box.store.reading import journal_of
from eerie_box.table.cards import card_called
from eerie_box.table.enrolment import decks
from eerie_box.table.lamp import game_question
from eerie_box.web import files
from eerie_box.web.broadcast import Broadcast
from eerie_box.web.desk import Desk
from eerie_box.web.downloads import MEDIA_TYPES, Downloads
from eerie_box.web.gate import COOKIE, PAIRING, Gate, is_admitted
from eerie_box.web.hands import Hands
from eerie_box.web.messages import answer, read, read_bytes, refusal
from eerie_box.web.pairing import CODE_LIFE, Pairing
from eerie_box.web.phones import Phones, phone_id
from eerie_box.web.stream import Stream
from eerie_box.web.uploads import keep_scenario

if TYPE_CHECKING:
    from eerie_box.service import Service

log = logging.getLogger(__name__)

MOST_PAGES = 32
MOST_LISTED = 1_000
LARGEST_WRITING = 640 * 1024
"""Bytes: an entry and the text that it started from, however JSON spells them."""
COOKIE_LIFE = 400 * 24 * 3600


class Tap(Struct):
    line: str
    turn: str | None = None


class Writing(Struct):
    scene: Annotated[str, Meta(min_length=1, max_length=200)]
    base: str
    text: str


class Guess(Struct):
    code: str
    name: str = ""


def build_app(service: "Service", settings: Web) -> ASGIApp:
    api = Api(service)
    routes = [
        Route("/", files.page_file),
        Route("/static/{name}", files.page_file),
        Route("/api/events", api.events),
        Route("/api/command", api.command, methods=["POST"]),
        Route("/api/games", api.games),
        Route("/api/games/{game}", api.setup),
        Route("/api/tales", api.tales),
        Route("/api/tales/{tale:int}", api.journal),
        Route("/api/tales/{tale:int}/writing", api.write, methods=["PUT"]),
        Route("/api/tales/{tale:int}/journal.{format}", api.download),
        Route("/api/decks", api.decks),
        Route("/api/scenarios", api.upload, methods=["POST"]),
        Route("/api/scenarios/example", api.example),
        Route("/api/voice/{clip}", api.clip),
        Route("/api/phones", api.paired_phones),
        Route("/api/phones/{phone}", api.revoke, methods=["DELETE"]),
        Route(PAIRING, api.show_code, methods=["POST"]),
        Route(PAIRING, api.pair, methods=["PUT"]),
    ]
    failures = (HTTPException, Refusal, StoreError, ClientDisconnect, Exception)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _explain))
    return Gate(app, settings.names, api.phones)


async def _explain(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return refusal(error.status_code, error.detail)
        case Refusal() | ClientDisconnect():
            return refusal(422, str(error))
        case StoreError():
            return refusal(507, str(error))
    log.error("The page asked for something that failed", exc_info=error)
    return refusal(500, "The box could not do that. Its log says why.")


class Api:
    def __init__(self, service: "Service") -> None:
        self.phones = Phones(service.data)
        self._data = service.data
        self._table = service.box.table
        self._desk = Desk(service)
        self._hands = Hands(self._desk, service.parts)
        self._broadcast = Broadcast(service, self._desk)
        self._downloads = Downloads(service.data)
        self._pairing = Pairing(service.clock.now)

    async def events(self, request: Request) -> ASGIApp:
        if len(self._broadcast.streams) >= MOST_PAGES:
            raise HTTPException(503, f"The box serves {MOST_PAGES} pages at once. Close one.")
        admitted = partial(is_admitted, request, self.phones)
        stream = Stream(admitted, wants_sound="sound" in request.query_params)
        return lambda _, receive, send: self._broadcast.serve(stream, receive, send)

    async def command(self, request: Request) -> Response:
        tap = await read(request, Tap)
        reply = await self._hands.play(tap.line, tap.turn)
        return answer(reply, 200 if reply.ok else 422)

    async def games(self, request: Request) -> Response:
        return answer(await self._desk.ask(game_question))

    async def setup(self, request: Request) -> Response:
        game = keyword(request.path_params["game"], "The game", GAMES)
        return answer(await self._desk.ask(partial(self._table.setup_questions, game)))

    async def tales(self, request: Request) -> Response:
        listings = await self._desk.ask(lambda: self._table.shelf.records.tales(MOST_LISTED))
        return answer([listing._asdict() for listing in listings])

    async def journal(self, request: Request) -> Response:
        def look() -> dict[str, Any]:
            journal = journal_of(self._table.shelf.records, request.path_params["tale"])
            return {"journal": journal, "stamp": self._desk.stamp()}

        return answer(await self._desk.ask(look))

    async def write(self, request: Request) -> Response:
        tale, writing = request.path_params["tale"], await read(request, Writing, LARGEST_WRITING)

        def save() -> dict[str, Any]:
            kept = self._table.shelf.save_entry(tale, writing.scene, writing.base, writing.text)
            self._desk.box.changed()
            return {"text": kept, "stamp": self._desk.stamp()}

        return answer(await self._desk.ask(save))

    async def download(self, request: Request) -> Response:
        file_format = keyword(request.path_params["format"], "The format", MEDIA_TYPES)
        wanted = request.path_params["tale"]
        tale = (await self._desk.ask(lambda: self._table.shelf.records.tale(wanted))).id
        mechanics = "no-mechanics" not in request.query_params
        return Response(
            await self._downloads.export(tale, file_format, mechanics),
            headers={"content-disposition": f'attachment; filename="tale-{tale}.{file_format}"'},
            media_type=MEDIA_TYPES[file_format],
        )

    async def decks(self, request: Request) -> Response:
        def look() -> list[dict[str, Any]]:
            tagged = set(self._table.shelf.records.tags().values())
            return [
                {
                    "name": name,
                    "title": deck.title,
                    "enrolled": {c: card_called(c).name for c in deck.cards if c in tagged},
                }
                for name, deck in decks().items()
            ]

        return answer(await self._desk.ask(look))

    async def upload(self, request: Request) -> Response:
        content = await read_bytes(request, LARGEST_FILE)
        name, replace = request.query_params.get("name", ""), "replace" in request.query_params
        return answer({"title": keep_scenario(self._data, name, content, replace)})

    async def example(self, request: Request) -> Response:
        headers = {"content-disposition": 'attachment; filename="my-scenario.toml"'}
        return Response(shipped_file(EXAMPLE), headers=headers, media_type="application/toml")

    async def clip(self, request: Request) -> Response:
        return files.clip(self._data / VOICE_CACHE, request.path_params["clip"])

    async def paired_phones(self, request: Request) -> Response:
        own = phone_id(request.cookies.get(COOKIE, ""))
        return answer({"phones": self.phones.all(), "own": own})

    async def revoke(self, request: Request) -> Response:
        return answer(self.phones.revoke(request.path_params["phone"]))

    async def show_code(self, request: Request) -> Response:
        self.phones.check_room()
        code = self._pairing.code()
        log.info("A phone asks to pair. The code is %s %s.", code[:3], code[3:])
        says = f"The code for the phone is {', '.join(code)}."
        digits = (f" {code[:3]}", code[3:])
        self._desk.post(partial(self._desk.box.notify, says, digits, CODE_LIFE))
        return answer({})

    async def pair(self, request: Request) -> Response:
        guess = await read(request, Guess)
        name = proper_name("".join(filter(str.isprintable, guess.name)).strip() or "Phone")
        self._pairing.redeem(guess.code)
        response = answer({})
        secret = self.phones.add(name)
        response.set_cookie(COOKIE, secret, COOKIE_LIFE, httponly=True, samesite="strict")
        self._desk.post(partial(self._desk.box.notify, "The phone is paired.", ("PAIr", " YES"), 2))
        return response
