"""Keeps every open page up to date. With none open, it does nothing at all."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from starlette.types import Receive, Scope, Send

from eerie_box.ambience.counters import CounterFaces
from eerie_box.ambience.flame import REST
from eerie_box.ambience.flame_loop import FlameLoop
from eerie_box.games.topics import TOPICS
from eerie_box.games.view import Cue
from eerie_box.paper.symbols import JOKER_CAPS, SUIT_PIPS, ZENER_SYMBOLS
from eerie_box.sound.narrator import Narrator
from eerie_box.table.replies import Reply
from eerie_box.web.backend import Backend
from eerie_box.web.stream import Stream
from hardware.counters import segments
from hardware.ports import Relayed

TICK = 1 / 15
PULSE_TICKS = 30
"""The counters are sent again this often, so that a page can tell a dead line from a quiet one."""
MOST_CLIPS = 64


class Broadcast:
    def __init__(
        self,
        backend: Backend,
        flame: FlameLoop,
        faces: CounterFaces,
        narrator: Narrator,
        speaker: Relayed | None,
        has_reader: bool,
    ) -> None:
        self.streams: set[Stream] = set()
        self._backend = backend
        self._flame = flame
        self._faces = faces
        self._narrator = narrator
        self._speaker = speaker
        self._has_reader = has_reader
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._changed = asyncio.Event()
        self._speech = 0
        self._clips: list[str] = []

    async def serve(self, stream: Stream, scope: Scope, receive: Receive, send: Send) -> None:
        stream.offer("hello", self._hello())
        stream.offer("counters", self._counters())
        self.streams.add(stream)
        self._follow_audience()
        self._changed.set()
        try:
            await stream(scope, receive, send)
        finally:
            self.streams.remove(stream)
            self._follow_audience()

    def _follow_audience(self) -> None:
        if self.streams and not self._tasks:
            self._loop = asyncio.get_running_loop()
            self._changed = asyncio.Event()
            self._tasks = [
                asyncio.create_task(job()) for job in (self._send_states, self._send_lights)
            ]
        elif not self.streams:
            self._loop = None
            while self._tasks:
                self._tasks.pop().cancel()
        if self._speaker:
            is_heard = any(stream.wants_sound for stream in self.streams)
            self._speaker.listener = self._hear_clip if is_heard else None
            self._narrator.on_unspoken = self._hear_unsaid if is_heard else None

    async def _send_states(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            self._offer("state", msgspec.to_builtins(await self._backend.ask(self._backend.state)))

    async def _send_lights(self) -> None:
        flame, shown, quiet = self._flame, None, 0
        latest = flame.frames
        while True:
            await asyncio.sleep(TICK)
            if frames := [frame for frame in flame.recent.copy() if frame[0] > latest]:
                latest = frames[-1][0]
                percents = [[round(100 * level / REST) for level in lit] for _, lit in frames]
                self._offer("flames", percents)
            quiet += 1
            if (counters := self._counters()) != shown or quiet >= PULSE_TICKS:
                shown, quiet = counters, 0
                self._offer("counters", counters)

    def _hello(self) -> dict[str, object]:
        shapes = SUIT_PIPS | JOKER_CAPS | ZENER_SYMBOLS
        symbols = {name: shape._asdict() for name, shape in shapes.items()}
        return {
            "speaker": self._speaker is not None,
            "scanner": self._has_reader,
            "symbols": symbols,
            "cues": list(Cue),
            "topics": TOPICS,
        }

    def _counters(self) -> list[list[int]]:
        faces, _ = self._faces.frame()
        return [list(segments.encode(face.text)) for face in faces]

    def _offer(self, kind: str, content: object) -> None:
        for stream in self.streams:
            stream.offer(kind, content)

    def hear_reply(self, reply: Reply | None) -> None:
        self._from_another_thread(lambda: self._replied(reply))

    def _hear_clip(self, clip: Path | None) -> None:
        self._from_another_thread(lambda: self._played(clip))

    def _hear_unsaid(self, sentences: list[str]) -> None:
        self._from_another_thread(lambda: self._offer_sound(sentences))

    def _from_another_thread(self, act: Callable[[], None]) -> None:
        if loop := self._loop:
            with suppress(RuntimeError):  # the server has just stopped
                loop.call_soon_threadsafe(act)

    def _replied(self, reply: Reply | None) -> None:
        self._changed.set()
        if reply and reply.error and reply.source in ("button", "scanner"):
            self._offer("refusal", reply.error)

    def _played(self, clip: Path | None) -> None:
        """Each event lists the whole speech so far, so that skipping one loses no sentence."""
        if clip is None:
            self._speech, self._clips = self._speech + 1, []
        elif len(self._clips) < MOST_CLIPS:
            self._clips.append(clip.name)
        self._offer_sound([])

    def _offer_sound(self, says: list[str]) -> None:
        """`says` ends a speech: it is what the box has no voice for, and the browser may speak."""
        sound = {"speech": self._speech, "clips": self._clips.copy(), "says": says}
        for stream in self.streams:
            if stream.wants_sound:
                stream.offer("sound", sound)
