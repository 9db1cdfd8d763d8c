"""Dates in the story. This is calendar arithmetic, and never asks what day it really is."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from eerie_box.errors import Refusal

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
NEW_STYLE = date(1752, 9, 14)
"""Before this England kept the Julian calendar, and our weekdays would be wrong."""


def read_date(text: str) -> str:
    """The ISO form of a date. The year comes first, as 04/05 could be April or May."""
    if found := re.fullmatch(r"(\d{3,4})[-–/. ](\d\d?)[-–/. ](\d\d?)", text.strip()):
        with suppress(ValueError, OverflowError):
            first = date(*map(int, found.groups()))
            on_day(first.isoformat(), 10)  # the whole tale must fit in the calendar
            return first.isoformat()
        raise Refusal(f"“{text}” is not in the calendar. Give the year, the month, then the day.")
    raise Refusal(f"Give the date with its year first, as in 1907-04-04, not “{text}”.")


def on_day(first: str, day: int) -> date:
    return date.fromisoformat(first) + timedelta(day - 1)


def in_words(when: date, phrase: Callable[..., str]) -> str:
    """`phrase` translates, as `Tale.phrase` does."""
    weekday = f"{phrase(WEEKDAYS[when.weekday()])} " if when >= NEW_STYLE else ""
    return weekday + phrase("{} {} {}", when.day, phrase(MONTHS[when.month - 1]), when.year)
