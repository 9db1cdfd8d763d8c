"""Which card a tag stands for: playing cards, other games' cards, and control cards."""

from typing import NamedTuple

from eerie_box.errors import Refusal
from eerie_box.games import game_names, load_game
from eerie_box.games.playing_cards import JOKERS, SUITS, card_name, rank, read_card, suit
from eerie_box.games.view import Gesture
from eerie_box.store.records import Records
from hardware import tags

CONTROLS = {gesture.upper(): gesture for gesture in Gesture}
"""Control cards stand in for missing buttons."""
PAIRING_CODE = "PAIR"
"""Names the card that has the box give its code for a phone."""
PHONE = "That looks like a phone or a bank card, which gives a new ID each time."
CUT_SHORT = "But this reader gives only part of each ID, so two tags may look the same to it."


class Card(NamedTuple):
    code: str
    name: str
    face: str
    """Four characters for a counter."""


class UnknownTag(Refusal):
    def __init__(self, tag: str) -> None:
        if tag.startswith(tags.LABEL_PREFIX):
            super().__init__("That label names no card that the box knows.")
        else:
            super().__init__("That card has not been enrolled.")


def find_card(text: str) -> Card | None:
    """A card of any game, however it is spelt."""
    if (code := "-".join(text.upper().split())) in CONTROLS:
        name = CONTROLS[code].replace("-", " ")
        return Card(code, f"{name} card", code.replace("HOLD", "H")[:4])
    if code == PAIRING_CODE:
        return Card(code, "pairing card", "PAIr")
    # Only now, or the d10 would be the ten of diamonds.
    if playing := read_card(text):
        return Card(playing, card_name(playing), _face_of(playing))
    for game in map(load_game, game_names()):
        if named := game.name_card(text):
            return Card(*named, named[0][:4])
    return None


def _face_of(playing: str) -> str:
    if playing in JOKERS:
        return f"Jo {JOKERS[playing][0]}"
    return f"{rank(playing):2}{SUITS[suit(playing)][:2].upper()}"


def card_called(text: str) -> Card:
    if not (card := find_card(text)):
        raise Refusal(f"“{text}” is not a card. Try 5H, QS, or a button such as resolve.")
    return card


def tag_id(text: str) -> str:
    try:
        return tags.canonical(text)
    except ValueError as error:
        raise Refusal(f"{error}.") from None


def card_on(tag: str, records: Records) -> Card | None:
    """What a label says, or what a tag was enrolled as."""
    is_label = tag.startswith(tags.LABEL_PREFIX)
    code = tag.removeprefix(tags.LABEL_PREFIX) if is_label else records.card_of(tag)
    return find_card(code) if code else None


def is_printed_number(tag: str, reads_text: bool) -> bool:
    """Whether it may be a 125 kHz tag's number, of which the rules for NFC UIDs say nothing.

    `reads_text` is for a box whose scanner sends text, and so could be a reader of either sort.
    """
    return reads_text and tag.isdigit()


def caution(tag: str, reads_text: bool) -> str:
    """What a maker should hear about a tag that has been enrolled, if anything."""
    return CUT_SHORT if tags.is_cut_short(tag) and not is_printed_number(tag, reads_text) else ""


def check_enrollable(tag: str, card: Card, records: Records, is_lasting: bool = False) -> bool:
    """Refuse a tag that cannot be this card. Says whether it still needs to be bound.

    `is_lasting` is for an ID that is known not to be made up afresh each time.
    """
    if tag.startswith(tags.LABEL_PREFIX):
        raise Refusal("A printed label names its own card, and needs no enrolment.")
    if tags.is_phantom(tag):
        raise Refusal("That ID is radio noise, not a tag.")
    if tags.is_random_uid(tag) and not is_lasting:
        raise Refusal(PHONE)
    owner = card_on(tag, records)
    if owner and owner != card:
        raise Refusal(f"That tag already belongs to the {owner.name}.")
    return owner is None


def bind(tag: str, card: Card, records: Records, is_lasting: bool = False) -> bool:
    """Says whether the binding is new."""
    if is_new := check_enrollable(tag, card, records, is_lasting):
        records.bind(tag, card.code)
    return is_new


def unbind(text: str, records: Records) -> str:
    """Forget one tag, or every tag of a card."""
    bound = records.tags()
    card = None if text.upper() in bound else find_card(text)
    if card and (found := [tag for tag, code in bound.items() if code == card.code]):
        records.unbind(*found)
        count = "its tag" if len(found) == 1 else f"its {len(found)} tags"
        return f"The {card.name} has lost {count}."
    if card:
        raise Refusal(f"The {card.name} has no tag.")
    if (tag := tag_id(text)) not in bound:
        raise Refusal(f"Tag {tag} is not enrolled.")
    records.unbind(tag)
    return f"Tag {tag} is no longer the {card_called(bound[tag]).name}."
