"""One page's stream of server-sent events."""

import asyncio
from collections.abc import Callable

import msgspec
from starlette.types import Receive, Send

HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]


def event(kind: str, content: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (kind.encode(), msgspec.json.encode(content))


class Stream:
    """Holds only the latest event of each kind, so a slow page skips ahead and costs nothing."""

    def __init__(self, is_admitted: Callable[[], bool], wants_sound: bool) -> None:
        self.wants_sound = wants_sound
        self._is_admitted = is_admitted
        self._unsent: dict[str, bytes] = {}
        self._news = asyncio.Event()

    def offer(self, kind: str, encoded: bytes) -> None:
        self._unsent[kind] = encoded
        self._news.set()

    async def run(self, receive: Receive, send: Send) -> None:
        """Send events until the page goes away, or its phone is revoked."""
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        tasks = asyncio.create_task(self._pour(send)), asyncio.create_task(_hang_up(receive))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _pour(self, send: Send) -> None:
        while await self._news.wait() and self._is_admitted():
            self._news.clear()
            body, self._unsent = b"".join(self._unsent.values()), {}
            await send({"type": "http.response.body", "body": body, "more_body": True})
        await send({"type": "http.response.body"})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
