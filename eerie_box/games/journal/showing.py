"""How an open journal is told and shown, and what its buttons do."""

from collections.abc import Iterator
from typing import Any

from eerie_box.games.journal.tale import SIDES, DayBegun, Ended, Event, Laid, Opened, Rolled, Tale
from eerie_box.games.playing_cards import FIFTY_TWO, JOKERS, RANKS, SUITS, card_name
from eerie_box.games.sentences import joined
from eerie_box.games.view import (
    Beat,
    Choice,
    Counter,
    Cue,
    Gesture,
    Item,
    Mood,
    Move,
    Panel,
    Question,
    View,
)

TITLE = "Open Journal"
SHUFFLE = "Shuffle the cards back in"
COUNTING = {
    "left": (Gesture.RESOLVE, Gesture.HOLD_RESOLVE),
    "right": (Gesture.SPIRIT, Gesture.HOLD_SPIRIT),
}
"""What moves each counter up, and down."""
USUAL_DICE = ("d4", "d6", "2d6", "3d6", "d8", "d10", "2d10", "d12", "d20", "d100")
REAL_FACES = Question("What real dice show, if you rolled them", typed=True)
ANY_CARD = Question(
    "Which card?",
    tuple(Choice(card_name(c).capitalize(), c, card=c) for c in (*FIFTY_TWO, *JOKERS)),
)
"""The page shows every card at once. The buttons take a suit and then a rank."""
_RANK = Question(
    "Which card?", tuple(Choice(n.title(), r, face=r) for r, n in RANKS.items()), face="CArd"
)
BY_SUIT = Question(
    "Which suit?",
    (
        *(Choice(n.title(), s, face=n[:2].upper(), then=(_RANK,)) for s, n in SUITS.items()),
        *(Choice(n.capitalize(), code, face=f"Jo {n[0]}") for code, n in JOKERS.items()),
    ),
    face="SUIt",
)


def tell(tale: Tale, fact: Opened | Event) -> Beat:
    scene = tale.scenes[-1]
    match fact:
        case Opened():
            return Beat(joined("Your journal is open.", *_counts(tale)), Cue.CROSSING)
        case Laid():
            return Beat(f"{scene.title}.", Cue.CARD)
        case DayBegun():
            return Beat(f"{scene.title}.", Cue.DAY_END)
        case Ended():
            return Beat("The tale has ended.", Cue.DAY_END)
        case Rolled(dice, faces):
            name = dice.name if len(dice.name) <= 4 else "roLL"
            return Beat(scene.mechanics[-1], dice=faces, result=(name, f"{fact.total:>4}"))
    return Beat(scene.mechanics[-1])


def view(tale: Tale) -> View:
    progress = tale.scenes[-1].chapter
    latest = f"The last card was the {card_name(tale.card)}." if tale.card else ""
    left, right = (
        Counter(tally.name, tally.count) if tally else Counter("", None)
        for tally in map(tale.tallies.get, SIDES)
    )
    return View(
        title=TITLE,
        progress=progress,
        moment=f"{len(tale.scenes)} {len(tale.deck)}",
        asks=_asks(tale),
        recap=joined(f"{progress}.", latest, *_counts(tale), _cards_left(tale)),
        brief=joined(*_counts(tale)) or f"{progress}.",
        counters=(left, right),
        mood=Mood(draught=0.25),
        scenes=tale.scenes,
        moves=() if tale.ended else tuple(_moves(tale)),
        panels=() if tale.ended else tuple(_panels(tale)),
        ended=tale.ended,
    )


def _counts(tale: Tale) -> Iterator[str]:
    return (f"{tally.name}: {tally.count}." for tally in tale.tallies.values())


def _cards_left(tale: Tale) -> str:
    count = len(tale.deck)
    return "" if tale.ended or not count else f"The deck has {count} card{'s' * (count > 1)}."


def _asks(tale: Tale) -> str:
    if tale.ended:
        return "Write your last entry."
    if not tale.deck:
        return "The deck is empty. Shuffle to go on."
    verb = "draw" if tale.opened.deck == "box" else "lay"
    if len(tale.scenes) == 1:
        return f"{verb.title()} a card, or hold the d10 for more."
    return f"Write, or {verb} a card."


def _moves(tale: Tale) -> Iterator[Move]:
    """The first is the one to hand. The d10 draws from the box's deck, or else rolls."""
    is_real, dice = tale.opened.deck == "real", _which_dice(tale)
    if not tale.deck:
        yield Move(SHUFFLE, "shuffle", None if is_real else Gesture.D10)
    if is_real:
        yield Move("Lay a card", "card", questions=(ANY_CARD,))
    elif tale.deck:
        yield Move("Draw a card", "draw", Gesture.D10, f"{len(tale.deck)} left")
    yield Move(f"Roll {tale.dice}", f"roll {tale.dice}", Gesture.D10 if is_real else None)
    yield Move("Roll other dice", "roll", questions=(dice, REAL_FACES))
    yield Move("Next day", "day")
    if tale.deck:
        yield Move(SHUFFLE, "shuffle")
    yield Move("End the tale", "end")
    yield Move("More", "", Gesture.HOLD_D10, questions=(_what_next(dice),))
    for side, tally in tale.tallies.items():
        up, down = COUNTING[side]
        yield Move(f"{tally.name} +1", f"count {side} +1", up)
        yield Move(f"{tally.name} −1", f"count {side} -1", down)


def _which_dice(tale: Tale) -> Question:
    names = list(dict.fromkeys((*USUAL_DICE, str(tale.dice))))
    choices = tuple(Choice(name, name, face=name[:4]) for name in names)
    last = names.index(str(tale.dice))
    return Question("Which dice?", choices, face="dICE", default=last, typed=True, hint="3d8+1")


def _what_next(dice: Question) -> Question:
    """The moves that have no button of their own. Each answer is a verb."""
    verbs = (
        Choice("Roll dice", "roll", face="roLL", then=(dice,)),
        Choice("Next day", "day", face="dAY"),
        Choice(SHUFFLE, "shuffle", face="SHUF"),
        Choice("Name a real card", "card", face="CArd", then=(BY_SUIT,)),
        Choice("End the tale", "end", face="End"),
    )
    return Question("What next?", verbs, face="do")


def _panels(tale: Tale) -> Iterator[Panel]:
    rolls = tuple(Item(dice, command=f"roll {dice}") for dice in USUAL_DICE)
    for side, tally in tale.tallies.items():
        up, down = (f"count {side} {step}" for step in ("+1", "-1"))
        yield Panel(tally.name, (Item("Down 1", "", down), Item("Up 1", "", up)), at_hand=True)
    yield Panel("Roll the box’s dice", rolls, at_hand=True)


def summary(tale: Tale) -> dict[str, Any]:
    roll = tale.roll
    return {
        "day": tale.day,
        "cards": [card for scene in tale.scenes for card in scene.cards],
        "in_deck": len(tale.deck),
        "counters": {s: {"name": t.name, "count": t.count} for s, t in tale.tallies.items()},
        "roll": roll and {"dice": str(roll.dice), "faces": list(roll.faces), "total": roll.total},
        "ended": tale.ended,
    }
