"""Choosing the deck, and naming the counters."""

import re
from random import Random

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, keyword, number, plain_signs
from eerie_box.games.game import OwnFiles
from eerie_box.games.journal.tale import HIGHEST, LOWEST, SIDES, Opened, Side, Tally
from eerie_box.games.playing_cards import FIFTY_TWO, JOKERS
from eerie_box.games.view import Choice, Question

USAGE = 'begin journal left="Hope=10" right="Kings=0"'
LONGEST_NAME = 16
TALLY = re.compile(r"(?P<name>[^=:]*?) ?(?:(?:[=:] ?| |^)(?P<count>[+-]?\d[^ =:]*))?")
NAMES = {
    "left": {"Hope": "HOPE", "Health": "HLth", "Luck": "LUCK", "Supplies": "SUPP"},
    "right": {"Danger": "dAnG", "Progress": "PrOG", "Time": "tIME", "Score": "SCOr"},
}
"""For the buttons, which cannot spell, each with its face."""


def begin(command: Command, own: OwnFiles, chance: Random) -> Opened:
    command.expect(USAGE, 0, 0, ("deck", "jokers", *SIDES, *(f"{side}-name" for side in SIDES)))
    options = {key: " ".join(value.split()) for key, value in command.options.items()}
    tallies = {
        side: _tally(side, options.get(side, ""), options.get(f"{side}-name", ""))
        for side in SIDES
        if options.get(side) or options.get(f"{side}-name")
    }
    if len({tally.name.casefold() for tally in tallies.values()}) < len(tallies):
        raise Refusal(f"Both counters are called “{tallies['right'].name}”. Rename one.")
    jokers = options.get("jokers", "0")
    jokers = {"no": "0", "none": "0", "yes": "2"}.get(jokers.lower(), jokers)
    cards = FIFTY_TWO + tuple(JOKERS)[: number(jokers, "The number of jokers", 0, len(JOKERS))]
    return Opened(
        tallies=tallies,
        deck=keyword(options.get("deck", "box"), "The deck", ("box", "real")),
        shuffled=tuple(chance.sample(cards, len(cards))),
    )


def _tally(side: Side, text: str, name: str) -> Tally:
    """From "Hope=10", or from either half of it."""
    if not (found := TALLY.fullmatch(plain_signs(text))):
        raise Refusal(f'“{text}” is no counter. Give a name and a number: {side}="Hope=10".')
    name = name or found["name"] or side.title()
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A counter's name takes up to {LONGEST_NAME} characters, not “{name}”.")
    if name.casefold() in set(SIDES) - {side}:
        raise Refusal(f"The {side} counter cannot be called “{name}”.")
    return Tally(name, number(found["count"] or "0", name, LOWEST, HIGHEST))


def questions(own: OwnFiles) -> tuple[Question, ...]:
    decks = (
        Choice("The box's deck", "box", "The box shuffles and draws for you.", face="Auto"),
        Choice("Real cards", "real", "Lay your own deck.", face="rEAL"),
    )
    jokers = (
        Choice("No jokers", "0", face="0"),
        Choice("One joker", "1", face="1"),
        Choice("Two jokers", "2", face="2"),
    )
    return (
        Question("Which deck?", decks, "deck", "dECK"),
        Question("Any jokers?", jokers, "jokers", "JOKr"),
        _counter_question("left", face="LEFt"),
        _counter_question("right", face="rGHt"),
    )


def _counter_question(side: Side, face: str) -> Question:
    name = Question(
        f"What does the {side} one count?",
        tuple(Choice(name, name, face=shown) for name, shown in NAMES[side].items()),
        f"{side}-name",
        face,
        typed=True,
        longest=LONGEST_NAME,
    )
    starts = (Choice(str(n), str(n), then=(name,)) for n in (*range(11), 12, 15, 20, 30, 50, 100))
    choices = (Choice("No counter", "", face="nonE"), *starts)
    return Question(f"Where does the {side} counter start?", choices, side, face)
