"""Text in which some stretches stand out."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple


class Span(NamedTuple):
    text: str
    emphasised: bool = False
    """In italic, or in roman amid italic."""
    strong: bool = False
    """In small capitals, as Garamond had no bold."""


Text = str | tuple[Span, ...]


def plain(text: Text) -> str:
    return text if isinstance(text, str) else "".join(span.text for span in text)


def merged(spans: Iterable[Span]) -> Text:
    """The same text in as few spans as can be, and in none if nothing stands out."""
    runs = tuple(
        Span("".join(span.text for span in run), emphasised, strong)
        for (emphasised, strong), run in groupby(spans, itemgetter(1, 2))
    )
    return runs if any(span.emphasised or span.strong for span in runs) else plain(runs)
