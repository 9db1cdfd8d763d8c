"""Where a tale stands: briefly for a player who comes back to it, and in full for one who asks."""

from eerie_box.games.sentences import joined, sentences
from eerie_box.games.view import View

LONGEST = 18.0
"""Seconds by `seconds_to_say`, which may be short by a tenth."""
FOR_MORE = "For more, hold the d10 and Spirit."
A_LETTER, A_FIGURE = 0.078, 0.4
"""Seconds that the default voice takes. A space or a stop counts as a letter."""


def seconds_to_say(text: str) -> float:
    return sum(A_FIGURE if each.isdigit() else A_LETTER for each in text)


def short(view: View, asks: str = "") -> str:
    """As much of the recap as there is time for, then how to hear the rest, and then `asks`."""
    whole = joined(view.recap, asks)
    if not view.story and seconds_to_say(whole) <= LONGEST:
        return whole
    lines = [line for line, _ in sentences(view.recap)]
    for count in range(len(lines), -1, -1):
        kept = (line for place, line in enumerate(lines) if place < count or line == view.vital)
        if seconds_to_say(said := joined(*kept, FOR_MORE, asks)) <= LONGEST:
            return said
    return joined(view.vital, asks)


def in_full(view: View, is_private: bool) -> str:
    story = (line.says for line in view.story if not (is_private and line.is_own))
    return joined(view.recap, *story, view.asks)


def is_in(says: str, view: View) -> bool:
    """Whether the box has just given this view's recap, at either length."""
    return FOR_MORE in says or view.recap in says
