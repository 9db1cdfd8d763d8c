"""The whole box, less its threads: every input comes in here, and gets one reply."""

import logging
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from eerie_box.ambience.counters import Digits
from eerie_box.errors import Refusal, StoreError
from eerie_box.games.commands import Command
from eerie_box.games.view import Beat, Cue, Gesture
from eerie_box.system.clock import Now
from eerie_box.table import commands, recaps
from eerie_box.table.cards import UnknownTag
from eerie_box.table.commands import Effect
from eerie_box.table.faults import UNSPOKEN, Faults
from eerie_box.table.gestures import Chord, Gestures
from eerie_box.table.modes import PLAY
from eerie_box.table.presence import LaidCard, Presence
from eerie_box.table.replies import Readings, Reply, Source
from eerie_box.table.shelf import OpenTale
from eerie_box.table.stage import Stage, said
from eerie_box.table.table import Input, Result, Table
from hardware.ports import Button, PartError

log = logging.getLogger(__name__)

DOUBLE_TAP = 0.35
TIMER_SHOWN = 2.0
LONG_AWAY = 6 * 3600
STILL_THERE = 600
"""Seconds for which whoever last used the box is taken to be beside it, and awake."""


@dataclass
class _Origin:
    """What a reply says of the input that it answers."""

    source: Source
    device: str | None = None
    tag: str | None = None
    gesture: str | None = None


class Box:
    """Only one thread may call it."""

    def __init__(self, table: Table, stage: Stage, now: Now, gone_after: float) -> None:
        self.faults = Faults(now)
        self.says = ""
        """The latest thing that the box said aloud, refusals apart."""
        self.turn = 0
        """Counts whatever may have changed the moves on offer."""
        self.listeners: list[Callable[[Reply | None], None]] = []
        """Each hears of every change: with the reply that tells of it, if there is one."""
        self._table = table
        self._shelf = table.shelf
        self._dimmer = table.dimmer
        self._stage = stage
        self._now = now
        # By the device's name, so that what one device sees never bears on another.
        self._presences: dict[str, Presence] = defaultdict(lambda: Presence(gone_after))
        self._gestures: dict[str, Gestures] = defaultdict(Gestures)
        self._played_at = now()
        self._last_turning_tap: tuple[Gesture | Chord | None, float] = (None, 0.0)

    @property
    def is_standing_by(self) -> bool:
        """It has lately been switched on or used, and has no tale, menu or sleep timer."""
        is_busy = self._table.tale or self._table.mode is not PLAY or self._dimmer.minutes_left
        return not is_busy and self._now() < self._played_at + STILL_THERE

    def start(self, news: str) -> None:
        """Take up the open tale, and say where things stand."""
        try:
            self._table.load()
        except (StoreError, Refusal) as error:
            news = str(error)
        self._announce_state(news)

    def command(self, line: str, source: Source) -> Reply:
        try:
            command = commands.read(line)
        except Refusal as refusal:
            return self.refuse(str(refusal), source)
        if source == "mqtt" and commands.row_of(command).is_guarded:
            return self.refuse(f"MQTT cannot send “{command.verb}”.", source, aloud=False)
        return self._answer(command, _Origin(source))

    def gesture(self, gesture: Gesture | Chord, device: str | None = None) -> Reply:
        """From buttons. A double tap must not answer a question that nobody has yet heard."""
        origin, now = _Origin("button", device, gesture=gesture), self._now()
        last, at = self._last_turning_tap
        if gesture == last and now < at + DOUBLE_TAP:
            return self._reply(origin, error="That second tap came too soon.")
        moment = self._table.screen().moment
        reply = self._answer(gesture, origin)
        if self._table.screen().moment != moment:
            self._last_turning_tap = (gesture, now)
        return reply

    def read(self, scanner: str, tags: tuple[str, ...], at: float, resting: bool = False) -> None:
        self._presences[scanner].read(tags, at, resting)
        self._take_cards(at)

    def presume_resting(self, scanner: str) -> None:
        """With no scanner at start-up to say otherwise, the last card played is still there."""
        with suppress(StoreError):
            if tag := self._shelf.last_tag():
                self._presences[scanner].read((tag,), self._now(), resting=True)

    def edge(self, buttons: str, button: Button, is_down: bool, at: float) -> None:
        self._take_gestures(at)
        self._gestures[buttons].edge(button, is_down, at)
        tale = self._table.tale
        if is_down and button is Button.RESOLVE and tale and tale.view.prompt_number:
            self._stage.hush()  # a refused prompt is not heard out for the length of the hold

    def tick(self) -> float:
        """Do what has fallen due, and give the seconds until something else may."""
        now = self._now()
        if news := self._shelf.maintain(now):
            self.turn += 1
            self._announce_state(news)
            self.changed()
        if self._dimmer.tick():
            self._stage.relight()
            self.changed()
        self._take_cards(now)
        self._take_gestures(now)
        self._stage.tick()
        for port, news in self.faults.overdue():
            self._announce_fault(port, Beat(news, Cue.REFUSED))
        return max(0.0, min(self._deadlines(), default=math.inf) - self._now())

    def report(self, port: str, name: str, fault: PartError | None) -> None:
        """A device has failed, or has come back."""
        news = self.faults.update(port, name, fault)
        self._stage.alarm(self.faults.faces())
        if port == "speaker":
            self._stage.repaint()  # with no voice, the counters give the prompt's number
        elif port == "buttons" and fault:
            self._gestures.pop(name, None)  # no release will come, and it was no hold
        self._announce_fault(port, Beat(news, Cue.REFUSED if fault else Cue.ACCEPTED))
        self.changed()

    def refuse(self, why: str, source: Source, *, aloud: bool = True) -> Reply:
        if aloud:
            self._stage.show([Beat(why, Cue.REFUSED)])
        return self._reply(_Origin(source), error=why)

    def status(self, source: Source, says: str = "") -> Reply:
        """Where things stand. No listener hears of it."""
        return self._status(_Origin(source), says, None)

    def changed(self, reply: Reply | None = None) -> None:
        for listener in self.listeners:
            listener(reply)

    def _take_cards(self, now: float) -> None:
        for name, presence in self._presences.items():
            for laid in presence.poll(now, wary=self._table.mode.wants_second_read):
                self._answer(laid, _Origin("scanner", None if name == "scanner" else name))

    def _take_gestures(self, now: float) -> None:
        made = [(name, g) for name, each in self._gestures.items() for g in each.poll(now)]
        for name, gesture in made:
            self.gesture(gesture, None if name == "buttons" else name)

    def _answer(self, given: Input, origin: _Origin) -> Reply:
        tale, bedtime, notice = self._table.tale, self._dimmer.bedtime, None
        try:
            beats, effect = self._carry_out(given, origin)
        except Refusal as refusal:
            failure = Beat(
                str(refusal), Cue.UNKNOWN if type(refusal) is UnknownTag else Cue.REFUSED
            )
        except StoreError as error:
            log.error("%s", error)
            failure, notice = Beat(str(error), Cue.REFUSED), (3.0, ("not", "SAVE"))
        except Exception:
            # A bug in one move must not put out the candles. Nothing was saved, so nothing moved.
            log.exception("A move failed")
            failure = Beat("The box could not do that. Its log says why.", Cue.REFUSED)
        else:
            if effect is Effect.LIGHT and (tale or origin.source == "mqtt"):
                self._stage.relight()  # neither a scene nor a sleeper is to be interrupted
            elif effect is Effect.ASIDE:
                self.says = said(beats) or self.says
                self._stage.show(beats)
            elif effect is not Effect.NONE:
                beats = self._reminder(tale, beats, origin) + beats
                self.turn += 1
                self.says = said(beats)
                self._table.sound.attend()
                self._stage.show(beats, self._timer_notice(bedtime))
            return self._reply(origin, said(beats))
        self._stage.show([failure], notice)
        return self._reply(origin, error=failure.says)

    def _carry_out(self, given: Result, origin: _Origin) -> tuple[list[Beat], Effect]:
        """One input may stand for another: a `press` for a gesture, and that for a `roll`."""
        effect = Effect.TURN
        while not isinstance(given, list):
            match given:
                case Command():
                    effect, given = commands.row_of(given).effect, commands.run(self._table, given)
                case LaidCard():
                    origin.tag = given.tag
                    given = self._table.lay(given)
                case _:
                    origin.gesture = given
                    given = self._table.gesture(given)
        return given, effect

    def _reminder(self, before: OpenTale | None, beats: list[Beat], origin: _Origin) -> list[Beat]:
        """A recap, for a player who comes back to a box that was left on."""
        away, self._played_at = self._now() - self._played_at, self._now()
        tale = self._table.tale
        if away < LONG_AWAY or origin.gesture == Chord.POWER_OFF or not (before and tale):
            return []
        is_news = before.view.brief and not recaps.is_in(said(beats), before.view)
        return [Beat(recaps.short(before.view))] if tale.id == before.id and is_news else []

    def _timer_notice(self, bedtime_was: float | None) -> tuple[float, Digits] | None:
        """A change to the sleep timer is shown too, for a box with no voice."""
        if self._dimmer.bedtime == bedtime_was:
            return None
        return TIMER_SHOWN, ("SLP", f"{self._dimmer.minutes_left or 'OFF':>4}")

    def _announce_state(self, news: str) -> None:
        """Say where things stand, after any bad news of the stored tales."""
        if news:
            log.warning("%s", news)
        beats = [Beat(news), self._table.recap()]
        self.says = said(beats)
        self._stage.show(beats, (5.0, ("Err", "dAtA")) if news else None)

    def _announce_fault(self, port: str, news: Beat) -> None:
        if news.says and port not in UNSPOKEN and not self._table.mode.is_muted:
            self._stage.show([news])

    def _deadlines(self) -> Iterator[float]:
        for presence in self._presences.values():
            yield from presence.deadlines()
        for gestures in self._gestures.values():
            yield from gestures.deadlines()
        yield from self._stage.deadlines()
        yield from self.faults.deadlines()
        if (bedtime := self._dimmer.bedtime) is not None:
            yield bedtime

    def _reply(self, origin: _Origin, says: str = "", error: str | None = None) -> Reply:
        reply = self._status(origin, says, error)
        self.changed(reply)
        return reply

    def _status(self, origin: _Origin, says: str, error: str | None) -> Reply:
        tale = self._table.tale
        return Reply(
            **vars(origin),
            ok=error is None,
            says=error or says,
            error=error,
            mode=self._table.screen().mode,
            tale=tale.id if tale else None,
            faults=self.faults.all(),
            box=Readings(self._stage.tokens),
            state=tale.summary() if tale else None,
        )
