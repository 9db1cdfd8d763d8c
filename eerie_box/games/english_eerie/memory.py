"""What a tale remembers: the tales before it, and the moves that were taken back."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from msgspec import structs

from eerie_box.games.english_eerie import prompts
from eerie_box.games.english_eerie.events import Begun
from eerie_box.games.english_eerie.tale import Tale, Turn
from eerie_box.games.game import Earlier

RECALLED = 12  # tales: more than it takes to go twice round the longest list


def recall(begun: Begun, earlier: Earlier) -> Begun:
    """Prompts are known by their words, since a file may have been edited between two tales."""
    places = {
        text: prompts.code(kind, number)
        for kind, texts in prompts.lists(begun.scenario).items()
        for number, text in enumerate(texts, 1)
    }
    texts = chain.from_iterable(map(_heard, islice(earlier(begun.scenario.title), RECALLED)))
    return structs.replace(
        begun,
        heard=tuple(sorted(places[text] for text in texts if text in places)),
        first_tale=not any(tale.turns for tale in islice(earlier(), RECALLED)),
    )


def _heard(tale: Tale) -> Iterator[str]:
    """Refused prompts count, or the next tale would begin with them."""
    yield from (prompts.entry(tale.scenario, turn).text for turn in tale.turns)
    for kind, texts in prompts.lists(tale.scenario).items():
        yield from (t for n, t in enumerate(texts, 1) if prompts.code(kind, n) in tale.refused)


def has_lost_words(before: Tale, now: Tale) -> bool:
    return any(map(_has_lost_words, before.turns, now.turns))


def _has_lost_words(then: Turn, now: Turn) -> bool:
    return then.has_own_words and not now.has_own_words


def rewind(before: Tale, undone: Tale) -> Tale:
    """An undo of a card, a die or a price leaves each scene the prompt that was written to.

    The only other undo is one that gives back the player's own words.
    """
    gives_back = (before.cards, before.awaiting) == (undone.cards, undone.awaiting)

    def rewound(then: Turn, now: Turn) -> Turn:
        if not now.changes or (gives_back and _has_lost_words(then, now)):
            return then
        return replace(then, prompt=now.prompt, changes=now.changes)

    turns = tuple(map(rewound, before.turns, undone.turns))
    lifted = {turn.card: turn.prompt for turn in undone.turns[len(turns) :] if turn.prompt}
    return replace(
        before,
        turns=turns,
        withdrawn=tuple((dict(undone.withdrawn) | lifted).items()),
        own_words=undone.own_words,
        refused=undone.refused,
        keys=undone.keys,
    )
