"""The story so far, for a player who asks for it."""

from collections.abc import Iterator

from eerie_box.games.commands import listed
from eerie_box.games.english_eerie import cast, prompts
from eerie_box.games.english_eerie.story_deck import LADIES
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.view import Reminder, as_sentence

LADIES_COME = ("One Grey Lady has come.", "Two Grey Ladies have come.", "The last Lady has come.")


def so_far(tale: Tale) -> Iterator[Reminder]:
    """The people, the clues and the Ladies."""
    if not tale.turns or tale.ending:
        return
    if met := [who.name for who in cast.first_named(tale)]:
        yield Reminder(f"So far, the tale has brought in {listed(met)}.")
    if clues := prompts.clues(tale.scenario, tale.turns):
        yield Reminder("You have one clue." if len(clues) == 1 else f"You have {len(clues)} clues.")
        own = {turn.prompt.own for turn in tale.turns if turn.prompt}
        yield from (Reminder(as_sentence(clue), clue in own) for _, clue in clues)
    if tale.ladies:
        yield Reminder(LADIES_COME[tale.ladies - 1])
    for turn in tale.turns:
        if turn.card in LADIES and (event := prompts.prose(tale.scenario, turn)):
            day = f"Remember day {turn.day}." if turn.ladies == 1 else f"And day {turn.day}."
            yield Reminder(f"{day} {as_sentence(event)}")
