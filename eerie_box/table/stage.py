"""Shows each outcome on the counters, in the flames and in the ear."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from eerie_box.ambience.candlelight import Candlelight
from eerie_box.ambience.counters import TUMBLE_TIME, CounterFaces, Digits, token_digits, tumble
from eerie_box.games.sentences import joined
from eerie_box.games.view import Beat, Cue
from eerie_box.sound.narrator import Narrator
from eerie_box.system.clock import Now
from eerie_box.table.table import Table

SIGNS = {Cue.REFUSED: "no", Cue.UNKNOWN: "??"}
SIGN_TIME = 0.8
SETTING_TIME = 2.0


class _Landing(NamedTuple):
    at: float
    beats: Sequence[Beat]


def said(beats: Sequence[Beat]) -> str:
    return joined(*(beat.says for beat in beats))


class Stage:
    def __init__(
        self,
        table: Table,
        now: Now,
        candlelight: Candlelight,
        faces: CounterFaces,
        narrator: Narrator,
    ) -> None:
        self._candlelight = candlelight
        self._faces = faces
        self._narrator = narrator
        self.cue_listeners: list[Callable[[Cue], None]] = []
        """Each hears the cue of every beat, as the flames show it."""
        self._table = table
        self._now = now
        self._landing: _Landing | None = None
        self._alarms: Sequence[str] = ()
        self._shown: Digits = ("    ", "    ")
        """The settled digits, without a prompt's number."""
        candlelight.gentle = table.dimmer.is_gentle

    @property
    def tokens(self) -> tuple[int | None, int | None]:
        left, right = self._faces.settled
        return left.tokens, right.tokens

    def show(self, beats: Sequence[Beat], notice: tuple[float, Digits] | None = None) -> None:
        """Repaint from the table as it stands, and perform the beats that led there."""
        self._set_sound()
        notice = self._follow_gentle() or notice
        digits, tokens = self._digits()
        dice = [die for beat in beats for die in beat.dice]
        sign = next((SIGNS[beat.cue] for beat in beats if beat.cue in SIGNS), None)
        first: list[tuple[float, Digits]] = [notice] if notice else []
        if dice:
            result = next((beat.result for beat in beats if beat.result), None)
            first = tumble(dice, self._shown, digits, self._candlelight.gentle, result)
        elif sign and not notice:
            left, right = (  # the end of a wider count would read as another number
                sign + text[2:] if len(str(count or 0)) <= 2 else sign
                for text, count in zip(digits, tokens, strict=True)
            )
            first = [(SIGN_TIME, (left, right))]
        self._settle(first)
        self.alarm(self._alarms)

        if self._landing:  # cut short by this input, but its gusts are still owed
            self._light(self._landing.beats)
        self._landing = _Landing(self._now() + TUMBLE_TIME, beats) if dice else None
        if dice:
            self._candlelight.cue(Cue.ACCEPTED)
            self._narrator.announce("", [Cue.ACCEPTED], self._table.mood.hushed)
        else:
            self._perform(beats)

    def hush(self) -> None:
        self._narrator.cut()

    def repaint(self) -> None:
        if not self._landing:
            self._settle()

    def relight(self) -> None:
        """Follow the dimmer, with no cue and no word."""
        self._follow_gentle()
        if not self._landing:
            self._light([])

    def alarm(self, parts: Sequence[str]) -> None:
        """Name these broken parts on the counters, except while the counters are being checked."""
        self._alarms = parts
        self._faces.alarm([] if self._table.mode.is_muted else parts)

    def notify(self, says: str, digits: Digits | None = None, seconds: float = 0) -> None:
        """Show and say something that is no part of the tale."""
        self.show([Beat(says)], (seconds, digits) if digits else None)

    def display(self, frames: Sequence[tuple[float, Digits]]) -> None:
        """Put each of these on the counters for its seconds, and leave the voice and flames be."""
        left, right = self._faces.settled
        self._faces.settle((left.text, right.text), self.tokens, frames)

    def tick(self) -> None:
        self._set_sound()
        self._narrator.follow_plugs(self._now())
        if self._landing and self._now() >= self._landing.at:
            beats, self._landing = self._landing.beats, None
            self._perform(beats)

    def deadlines(self) -> list[float]:
        return [self._landing.at] if self._landing else []

    def _follow_gentle(self) -> tuple[float, Digits] | None:
        """Gives a sign for the counters, if gentle mode has been switched."""
        was, self._candlelight.gentle = self._candlelight.gentle, self._table.dimmer.is_gentle
        if self._candlelight.gentle == was:
            return None
        return SETTING_TIME, ("SOFt", " OFF" if was else "  On")

    def _perform(self, beats: Sequence[Beat]) -> None:
        cues = self._light(beats)
        self._narrator.view = tale.view if (tale := self._table.tale) else None
        self._narrator.announce(said(beats), cues, self._table.mood.hushed)

    def _set_sound(self) -> None:
        sound = self._table.sound
        self._narrator.set_voice(sound.voice)
        self._narrator.set_sound(sound.volume, sound.weather(self._table.mood))

    def _light(self, beats: Sequence[Beat]) -> list[Cue]:
        self._candlelight.hold(self._table.mode.levels())
        self._candlelight.set_mood(self._table.mood)
        given = [beat.cue for beat in beats if beat.cue]
        for cue, listener in product(given, self.cue_listeners):
            listener(cue)
        cues = given or ([Cue.ACCEPTED] if beats else [])
        for cue in cues:
            self._candlelight.cue(cue)
        return cues

    def _digits(self) -> tuple[Digits, tuple[int | None, int | None]]:
        borrowed = self._table.screen().digits
        tale, tokens = self._table.tale, self._table.mode.tokens()
        if tokens or not tale:
            return borrowed or ("", ""), tokens or (None, None)
        left, right = tale.view.counters
        return borrowed or (token_digits(left), token_digits(right)), (left.tokens, right.tokens)

    def _settle(self, first: Sequence[tuple[float, Digits]] = ()) -> None:
        (left, right), tokens = self._digits()
        self._shown = f"{left:4}", f"{right:4}"
        if prompt := self._unspoken_prompt():
            left = f"P{prompt:<2}{left[3:]}"  # Resolve never needs more than its last digit.
        self._faces.settle((left, right), tokens, first)

    def _unspoken_prompt(self) -> int | None:
        tale = self._table.tale
        if not tale or self._narrator.audible or tale.view.counters[0].note:
            return None
        return None if self._table.screen().digits else tale.view.prompt_number
