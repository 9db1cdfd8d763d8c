"""What each command does. The only rules here are those of a deck, a die and a counter."""

import re
from random import Random

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, keyword, number, plain_signs
from eerie_box.games.journal.dice import MOST_DICE, read_dice
from eerie_box.games.journal.tale import (
    HIGHEST,
    LOWEST,
    Counted,
    DayBegun,
    Ended,
    Event,
    Laid,
    Rolled,
    Shuffled,
    Tale,
)
from eerie_box.games.playing_cards import card_name, playing_card, read_card

COUNT_USAGE = "count left -1, count right +2, or count left to 10"
COUNT = re.compile(r"(?P<name>.+?)(?P<to> to )? ?(?P<sign>[+-]?) ?(?P<size>(?<!\w)\d\S*)", re.I)


def decide(tale: Tale, command: Command, chance: Random) -> list[Event]:
    if tale.ended:
        raise Refusal("The tale has ended.")
    match command.verb:
        case "card":
            return [_card(tale, command)]
        case "shuffle":
            return [_shuffle(tale, command, chance)]
        case "roll":
            return [_roll(tale, command, chance)]
        case "count":
            return [_count(tale, command)]
    command.expect(command.verb, 0, 0)
    if command.verb != "draw":
        return [DayBegun() if command.verb == "day" else Ended()]
    if not tale.deck:
        raise Refusal("The deck is empty. Shuffle the cards back in.")
    return [Laid(tale.deck[0])]


def _card(tale: Tale, command: Command) -> Laid:
    """A real card may come again, as the book allows. One that was only nudged does not."""
    command.expect("card 5H, or card five of hearts", 1, 4)
    card = playing_card(" ".join(command.words))
    if command.tag and card == tale.card:
        name = card_name(card)
        raise Refusal(f"The {name} is already on the table. If it has come again, shuffle first.")
    return Laid(card)


def _shuffle(tale: Tale, command: Command, chance: Random) -> Shuffled:
    command.expect("shuffle, or shuffle 5H KS for only those", 0, len(tale.opened.shuffled))
    is_one_card = read_card(whole := " ".join(command.words))
    returned = tuple(dict.fromkeys(map(playing_card, [whole] if is_one_card else command.items)))
    for card in returned:
        if card in tale.deck:
            raise Refusal(f"The {card_name(card)} is still in the deck.")
    cards = tale.deck + returned if returned else tale.opened.shuffled
    return Shuffled(tuple(chance.sample(cards, len(cards))), returned)


def _roll(tale: Tale, command: Command, chance: Random) -> Rolled:
    command.expect("roll d6, or roll d6 4 for a real die", 0, 2 * MOST_DICE)
    named, faces = read_dice(plain_signs(" ".join(command.items)))
    dice = named or tale.dice
    return Rolled(dice, dice.read_faces(faces) if faces else dice.roll(chance))


def _count(tale: Tale, command: Command) -> Counted:
    command.expect(COUNT_USAGE, 1, 12)
    if not tale.tallies:
        raise Refusal('This tale has no counters. A tale gets one as it begins: left="Hope=10".')
    if not (found := COUNT.fullmatch(plain_signs(" ".join(command.words)))):
        raise Refusal(f"Say: {COUNT_USAGE}")
    sides = {word: side for side, tally in tale.tallies.items() for word in (side, tally.name)}
    side = sides[keyword(found["name"], "The counter", sides)]
    tally = tale.tallies[side]
    given = number(found["sign"] + found["size"], "A count", -HIGHEST, HIGHEST)
    count = given if found["to"] else tally.count + given
    if count == tally.count:
        raise Refusal(f"That would leave {tally.name} at {count}.")
    if not LOWEST <= count <= HIGHEST:
        raise Refusal(f"A counter holds {LOWEST} to {HIGHEST}, so {tally.name} cannot be {count}.")
    return Counted(side, count - tally.count)
