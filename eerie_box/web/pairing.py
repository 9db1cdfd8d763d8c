"""The code that shows a phone to be in the same room as the box."""

import math
import re
import secrets
from collections import deque

from starlette.exceptions import HTTPException

from eerie_box.clock import Now
from eerie_box.games.commands import Refusal

DIGITS = 6
CODE_LIFE = 120.0
WINDOW = 600.0
MOST_GUESSES = 8
MOST_SHOWINGS = 8


class Allowance:
    """So many goes in any `WINDOW` seconds, shared by all: an address is easy to change."""

    def __init__(self, goes: int, now: Now) -> None:
        self._goes: deque[float] = deque(maxlen=goes)
        self._now = now

    def take(self) -> None:
        if len(self._goes) == self._goes.maxlen:
            wait = self._goes[0] + WINDOW - self._now()
            if wait > 0:
                minutes = f"{math.ceil(wait / 60)} minutes" if wait > 60 else "a minute"
                raise HTTPException(429, f"That is too many tries. Wait {minutes}.")
        self._goes.append(self._now())

    def give_back(self) -> None:
        self._goes.clear()


class Pairing:
    def __init__(self, now: Now) -> None:
        self._now = now
        self._code = ""
        self._expires = -math.inf
        self._showings = Allowance(MOST_SHOWINGS, now)
        self._guesses = Allowance(MOST_GUESSES, now)

    def code(self) -> str:
        """The code to show. While it lives, asking again gives the same one, and more time."""
        self._showings.take()
        if self._now() >= self._expires:
            self._code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self._expires = self._now() + CODE_LIFE
        return self._code

    def redeem(self, typed: str) -> None:
        """Use up the code, or refuse."""
        guess = re.sub(r"[\s.-]", "", typed)
        if not re.fullmatch(f"[0-9]{{{DIGITS}}}", guess):
            raise Refusal(f"The code has {DIGITS} digits: three on each counter.")
        if self._now() >= self._expires:
            raise Refusal("That code has run out. Ask the box for another.")
        self._guesses.take()
        if not secrets.compare_digest(guess, self._code):
            raise Refusal("That is not the code on the counters.")
        self._expires = -math.inf
        # Someone who can see the box has vouched for these tries, and a whole party may be pairing.
        self._showings.give_back()
        self._guesses.give_back()
