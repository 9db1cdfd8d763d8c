"""The candles as the player has them: the bare lamp, their height, gentle mode and the timer."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

import msgspec
from msgspec import Struct

from eerie_box.errors import Refusal, StoreError
from eerie_box.games.commands import Command, keyword, number
from eerie_box.games.view import Beat, Gesture, Mood, Move
from eerie_box.store.records import Listing, Records
from eerie_box.system.clock import Now
from eerie_box.table.modes import Screen

HEIGHTS = (0.12, 0.25, 0.45, 0.7, 1.0)
DRAUGHT = 0.25
STEPS = ("brighter", "dimmer", "on", "off", "brightness")
USAGE = "lamp brighter|dimmer|on|off, lamp brightness N, lamp sleep MINUTES, or lamp gentle on|off"
LONGEST_SLEEP = 24 * 60
SLEEPS = (15, 30, 60, 120)
"""The minutes that the buttons step through."""


@dataclass(frozen=True)
class Lamp:
    """The box with no tale open: four candles, and the way into a game."""

    brightness: Annotated[int, msgspec.Meta(ge=1, le=len(HEIGHTS))] = len(HEIGHTS) - 1
    """Counting from 1."""
    lit: bool = True

    @property
    def mood(self) -> Mood:
        return self.shade(Mood(draught=DRAUGHT))

    def shade(self, mood: Mood) -> Mood:
        height = HEIGHTS[self.brightness - 1] * self.lit
        return msgspec.structs.replace(mood, flames=tuple(height * each for each in mood.flames))

    def screen(self, shelved: Listing | None, minutes_left: int, reads_cards: bool) -> Screen:
        if shelved:
            asks = f"Press the d10 to go on with {shelved.title}, or hold it to begin anew."
            d10 = Move(f"Go on with {shelved.title}", f"resume {shelved.id}", Gesture.D10)
        else:
            asks = "Press the d10 to begin a tale."
            d10 = Move("Begin a tale", "setup", Gesture.D10)
        switch = ("Put out", "off") if self.lit else ("Light", "on")
        sleep = next((minutes for minutes in SLEEPS if minutes > minutes_left), 0)
        timer = f"Sleep in {sleep} minutes" if sleep else "Stay lit"
        moves = (
            d10,
            Move("Begin a tale", "setup", Gesture.HOLD_D10),
            Move("Brighter", "lamp brighter", Gesture.RESOLVE),
            Move("Dimmer", "lamp dimmer", Gesture.SPIRIT),
            Move(f"{switch[0]} the candles", f"lamp {switch[1]}", Gesture.BACK),
            Move("Enrol cards", "enrol", Gesture.HOLD_BACK if reads_cards else None),
            Move(timer, f"lamp sleep {sleep}", Gesture.HOLD_RESOLVE),
        )
        return Screen(mode="lamp", moment="lamp", asks=asks, moves=moves, digits=("", ""))

    def step(self, command: Command) -> tuple["Lamp", list[Beat]]:
        """Any `lamp` command but `sleep` and `gentle`, which take a `Dimmer`."""
        command.expect(USAGE, 1, 2)
        step = keyword(command.words[0], "The lamp", STEPS)
        if step == "brightness":
            command.expect("lamp brightness N", 2, 2)
            return _lit_at(number(command.words[1], "The brightness", 1, len(HEIGHTS)))
        command.expect(USAGE, 1, 1)
        if step in ("on", "off"):
            says = "The candles are lit." if step == "on" else "The candles are out."
            return replace(self, lit=step == "on"), [Beat(says)]
        wanted = self.brightness + (1 if step == "brighter" else -1)
        return _lit_at(min(len(HEIGHTS), max(1, wanted)))


def _lit_at(brightness: int) -> tuple[Lamp, list[Beat]]:
    return Lamp(brightness), [Beat(f"Brightness {brightness} of {len(HEIGHTS)}.")]


log = logging.getLogger(__name__)

T = TypeVar("T")


class LampState(Struct, frozen=True):
    """How the candles stand, for the page and Home Assistant."""

    lit: bool
    brightness: int
    sleep: int
    """Seconds until the candles go out, or 0 if they will not."""
    gentle: bool


class Dimmer:
    """A tale has a brightness of its own, so a night light never makes for a gloomy game.

    With no `records`, it remembers nothing. If it is `always_gentle`, no command undoes that.
    """

    def __init__(
        self,
        now: Now,
        in_tale: Callable[[], bool],
        records: Records | None,
        always_gentle: bool,
        starts_lit: bool = False,
    ) -> None:
        self._starts_lit = starts_lit
        self._always_gentle = always_gentle
        self._now = now
        self._in_tale = in_tale
        self._records = records
        self.load()
        self.bedtime: float | None = None
        """When the sleep timer will put the candles out."""

    def load(self) -> None:
        lamp = self._stored("lamp", Lamp())
        self.lamp = replace(lamp, lit=lamp.lit or self._starts_lit)
        self._over_tale = self._stored("lamp in a tale", Lamp(len(HEIGHTS)))
        self._gentle = self._stored("gentle", False)

    @property
    def state(self) -> LampState:
        left = 0 if self.bedtime is None else max(1, math.ceil(self.bedtime - self._now()))
        return LampState(self._in_use.lit, self._in_use.brightness, left, self.is_gentle)

    @property
    def is_gentle(self) -> bool:
        return self._always_gentle or self._gentle

    @property
    def minutes_left(self) -> int:
        return math.ceil(self.state.sleep / 60)

    def shade(self, mood: Mood) -> Mood:
        """A tale's mood, as high as the player has it."""
        return self._over_tale.shade(mood)

    def run(self, command: Command) -> list[Beat]:
        command.expect(USAGE, 1, 2)
        step = keyword(command.words[0], "The lamp", (*STEPS, "sleep", "gentle"))
        if step == "gentle":
            command.expect("lamp gentle on|off", 2, 2)
            return self.set_gentle(keyword(command.words[1], "Gentle mode", ("on", "off")) == "on")
        if step == "sleep":
            command.expect("lamp sleep MINUTES", 2, 2)
            return self._sleep(number(command.words[1], "The minutes", 0, LONGEST_SLEEP))
        lamp, beats = self._in_use.step(command)
        self._turn_to(lamp)
        return beats

    def set_gentle(self, is_on: bool) -> list[Beat]:
        if self._always_gentle and not is_on:
            raise Refusal("Gentle mode stays on: the box was started with it, or its config asks.")
        self._gentle = is_on
        says = f"Gentle mode is {'on' if is_on else 'off'}."
        if not self._save("gentle", is_on):
            says += " That could not be saved, so it lasts until the box is off."
        return [Beat(says)]

    def stay_gentle(self) -> None:
        """A backup has replaced the settings. It may turn gentle mode on, but never off."""
        if self._gentle or self._stored("gentle", False):
            self.set_gentle(True)

    def light_for_tale(self) -> None:
        """No tale is begun or resumed in the dark."""
        self._keep(self.lamp, replace(self._over_tale, lit=True))

    def tick(self) -> bool:
        """Put the candles out if it is time, and say whether it was."""
        if is_time := self.bedtime is not None and self._now() >= self.bedtime:
            self._turn_to(replace(self._in_use, lit=False))
        return is_time

    @property
    def _in_use(self) -> Lamp:
        return self._over_tale if self._in_tale() else self.lamp

    def _sleep(self, minutes: int) -> list[Beat]:
        if not minutes:
            self.bedtime = None
            return [Beat("The sleep timer is off.")]
        self._turn_to(replace(self._in_use, lit=True))
        self.bedtime = self._now() + 60 * minutes
        return [Beat(f"The candles will go out in {minutes} minute{'s' * (minutes > 1)}.")]

    def _turn_to(self, lamp: Lamp) -> None:
        if not lamp.lit:
            self.bedtime = None
        if self._in_tale():
            self._keep(replace(self.lamp, lit=lamp.lit), lamp)
        else:
            self._keep(lamp, self._over_tale)

    def _keep(self, lamp: Lamp, over_tale: Lamp) -> None:
        if lamp != self.lamp:
            self._save("lamp", lamp)
        if over_tale != self._over_tale:
            self._save("lamp in a tale", over_tale)
        self.lamp, self._over_tale = lamp, over_tale

    def _stored(self, name: str, default: T) -> T:
        return self._records.setting(name, default) if self._records else default

    def _save(self, name: str, setting: Lamp | bool) -> bool:
        """Says whether it could."""
        try:
            if self._records:
                self._records.save_setting(name, setting)
        except StoreError as error:  # the lamp must answer, whatever has become of the disk
            log.warning("The lamp's setting was not saved: %s", error)
            return False
        return True
