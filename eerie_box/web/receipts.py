"""Does each request once, however often it comes, and can say later what became of it.

A request that changes something may name itself in an `Idempotency-Key` header. The answers to the
latest are held here. Those that saved a move are noted in the database too, which outlasts a run.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import wraps

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from eerie_box.web.messages import refusal
from eerie_box.writing import ID

Endpoint = Callable[[Request], Awaitable[Response]]

KEY = "idempotency-key"
MOST_HELD = 256
NOT_DONE = "The box did not take that. Try again."


class Receipts:
    def __init__(self, recall: Callable[[str], Awaitable[Response | None]]) -> None:
        """`recall` gives the answer to a request that the database has a note of."""
        self._recall = recall
        self._answers: dict[str, Response] = {}
        self._under_way: dict[str, asyncio.Event] = {}

    def once(self, endpoint: Endpoint) -> Endpoint:
        @wraps(endpoint)
        async def answer_once(request: Request) -> Response:
            if KEY not in request.headers:
                return await endpoint(request)
            return await self._answer(request.headers[KEY], lambda: endpoint(request))

        return answer_once

    async def outcome(self, key: str, may_close: bool) -> Response:
        """The answer that was lost. With `may_close`, a request that has not come never will."""

        async def close() -> Response:
            if not may_close:
                raise HTTPException(410, NOT_DONE)
            return refusal(410, NOT_DONE)

        return await self._answer(key, close)

    async def _answer(self, key: str, act: Callable[[], Awaitable[Response]]) -> Response:
        """What `act` raises has changed nothing, so it is not held, and may be tried again."""
        if not re.match(ID, key):
            raise HTTPException(400, "An id is 1 to 64 letters, digits, hyphens or underscores.")
        while earlier := self._under_way.get(key):
            await earlier.wait()
        if held := self._answers.get(key):
            return held
        self._under_way[key] = asyncio.Event()
        try:
            self._answers[key] = response = await self._recall(key) or await act()
        finally:
            self._under_way.pop(key).set()
        if len(self._answers) > MOST_HELD:
            del self._answers[next(iter(self._answers))]
        return response
