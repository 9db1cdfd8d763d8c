"""What the two counters show from moment to moment: tokens, a tumbling die, a word of warning."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from eerie_box.games.view import Counter
from eerie_box.system.clock import Now
from hardware.ports import Face

Digits = tuple[str, str]

TUMBLE = (0.1, 0.13, 0.17, 0.2)
"""Seconds on each face as a die slows down. With more faces, a segment could flash too often."""
TUMBLE_TIME = sum(TUMBLE)
LANDED_TIME = 2.0
REFRESH = 2.0
"""Faces are sent again this often, which repairs a display that lost power."""
ALARM_EVERY, ALARM_TIME = 4.0, 1.0


def token_digits(counter: Counter) -> str:
    """The note on the left, and the tokens on the right."""
    tokens = "" if counter.tokens is None else str(counter.tokens)
    return f"{counter.note:<2.2}{tokens:>2}" if len(tokens) <= 2 else f"{tokens:>4}"


class _Frame(NamedTuple):
    until: float
    digits: Digits


class CounterFaces:
    """Written by the table's thread and read by others, so each field is replaced whole."""

    def __init__(self, now: Now) -> None:
        self.settled = (Face("    "), Face("    "))
        self.watchers: list[Callable[[], None]] = []
        self.now = now
        self._frames: tuple[_Frame, ...] = ()
        self._alarms: tuple[str, ...] = ()

    def settle(
        self,
        digits: Digits,
        tokens: tuple[int | None, int | None],
        first: Sequence[tuple[float, Digits]] = (),
    ) -> None:
        """Show these from now on, after showing each of `first` for its number of seconds."""
        until = self.now()
        self._frames = tuple(_Frame(until := until + seconds, shown) for seconds, shown in first)
        self.settled = (Face(_four(digits[0]), tokens[0]), Face(_four(digits[1]), tokens[1]))
        self._notify()

    def alarm(self, parts: Sequence[str]) -> None:
        """Name these broken parts every few seconds."""
        self._alarms = tuple(parts)
        self._notify()

    def frame(self) -> tuple[tuple[Face, Face], float]:
        """The faces to show now, and for how many seconds."""
        now, alarms = self.now(), self._alarms
        for until, digits in self._frames:
            if now < until:
                return self._with_digits(digits), min(REFRESH, until - now)
        if not alarms:
            return self.settled, REFRESH
        turn, into = divmod(now, ALARM_EVERY)
        if into < ALARM_TIME:
            return self._with_digits(("Err", alarms[int(turn) % len(alarms)])), ALARM_TIME - into
        return self.settled, min(REFRESH, ALARM_EVERY - into)

    def _notify(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _with_digits(self, digits: Digits) -> tuple[Face, Face]:
        left, right = self.settled
        return Face(_four(digits[0]), left.tokens), Face(_four(digits[1]), right.tokens)


def _four(text: str) -> str:
    return f"{text:<4.4}"


def tumble(
    dice: Sequence[int], before: Digits, after: Digits, gentle: bool, result: Digits | None
) -> list[tuple[float, Digits]]:
    """Dice roll over the notes, and over the tokens too if there are more than two.

    The tokens stay as they were until the dice land, so as not to give the outcome away. A `gentle`
    die takes as long, but shows no face until then. A `result` has the counters to itself.
    """
    frames, under = [], ("    ", "    ") if result else before
    for turns_left, seconds in zip(range(len(TUMBLE), 0, -1), TUMBLE, strict=True):
        passing = [(die + turns_left * (3 + 4 * n)) % 6 + 1 for n, die in enumerate(dice[:4])]
        frames.append((seconds, before if gentle else _with_dice(passing, under)))
    if result:
        return [*frames, (LANDED_TIME, result)]
    # The right-hand note is the target, which is worth keeping beside a lone die.
    landed = (after[0], before[1][:2] + after[1][2:])
    frames += [(LANDED_TIME, _with_dice(dice[n : n + 4], landed)) for n in range(0, len(dice), 4)]
    return frames


def _with_dice(dice: Sequence[int], digits: Digits) -> Digits:
    left, right = digits
    match dice:
        case [only]:
            return f"{only:<2}{left[2:]}", right
        case [first, second]:
            return f"{first:<2}{left[2:]}", f"{second:<2}{right[2:]}"
    slots = [f"{die:>2}" for die in dice]
    return "".join(slots[:2]), "".join(slots[2:])
