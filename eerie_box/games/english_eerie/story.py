"""The story so far, for a player who has been away."""

import re
from collections.abc import Iterator

from eerie_box.games.commands import listed
from eerie_box.games.english_eerie import cast, prompts
from eerie_box.games.english_eerie.story_deck import LADIES
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.view import as_sentence

LADIES_COME = ("One Grey Lady has come.", "Two Grey Ladies have come.", "The last Lady has come.")
_FIRST_SENTENCE = re.compile(r".{20,}?(?<!\b[DMS][rt])(?<!\bMrs)[.?!…][”’»]?(?=\s)", re.DOTALL)


def so_far(tale: Tale) -> Iterator[str]:
    """The people, the clues and the Ladies."""
    if not tale.turns or tale.ending:
        return
    if met := [who.name for who in cast.first_named(tale)]:
        yield f"So far, the tale has brought in {listed(met)}."
    if clues := prompts.clues(tale.scenario, tale.turns):
        yield "You have one clue." if len(clues) == 1 else f"You have {len(clues)} clues."
        yield from (as_sentence(clue) for _, clue in clues)
    if tale.ladies:
        yield LADIES_COME[tale.ladies - 1]
    for turn in tale.turns:
        if turn.card in LADIES:
            event = prompts.prose(tale.scenario, turn)
            opening = _FIRST_SENTENCE.match(event)
            yield f"Remember day {turn.day}." if turn.ladies == 1 else f"And day {turn.day}."
            yield opening[0] if opening else as_sentence(event)
