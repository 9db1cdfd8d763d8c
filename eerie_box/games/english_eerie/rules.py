"""Every move of the game: `decide` turns a command into events, and `apply` plays one."""

from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, d10_face, keyword, number
from eerie_box.games.english_eerie import prompts
from eerie_box.games.english_eerie.events import (
    Boosted,
    CardLaid,
    DayEnded,
    Ended,
    Event,
    LadyLoomed,
    Paid,
    Prompt,
    PromptChosen,
    Rerolled,
    Rolled,
    Settled,
    Staked,
    Token,
)
from eerie_box.games.english_eerie.scenario import LONGEST_PASSAGE
from eerie_box.games.english_eerie.story_deck import (
    LADIES,
    NUMBER_CARDS,
    is_obstacle,
    kind,
    next_card,
    target,
)
from eerie_box.games.english_eerie.tale import Awaiting, Tale, Turn
from eerie_box.games.playing_cards import card_name, playing_card
from eerie_box.games.topics import in_words

PROMPT_USAGE = 'prompt, prompt 3, prompt 3 who=2, or prompt own="Your words"'
TOKENS: tuple[Token, ...] = ("resolve", "spirit")
OWED: dict[Awaiting | None, str] = {
    "card": "Nothing is owed just now. The tale is waiting for a card.",
    "roll": "There is an obstacle to roll for first.",
    "boost": "First spend Resolve to turn the roll, or accept the failure.",
    "price": "The Grey Lady must be paid first.",
    "confirm": "The third Lady is waiting. Confirm the end of the tale, or withdraw her.",
    None: "The tale has ended.",
}


def decide(tale: Tale, command: Command, dice: Random) -> list[Event]:
    moment, move = MOVES[command.verb]
    if moment and tale.awaiting != moment:
        raise Refusal(OWED[tale.awaiting])
    events = move(tale, command, dice)
    while consequence := _follows(reduce(apply, events, tale), events[-1]):
        events.append(consequence)
    return events


def _follows(tale: Tale, last: Event) -> Event | None:
    """What happens next with no choice to be made."""
    match last:
        case CardLaid() if tale.awaiting == "price" and not tale.resolve:
            return Paid("spirit")
        case Rolled() if not _may_boost(tale):
            return Settled(overcome=not tale.shortfall)
        case Boosted():
            return Settled(overcome=not tale.shortfall)
        case Paid() if tale.ladies == 3:
            key = tale.keys.key_for(tale.conclusion, usual="ending")
            return Ended("survived" if tale.spirit else "doomed", key)
        case CardLaid() | Settled() | Paid() if tale.awaiting == "card":
            return DayEnded() if len(tale.turns) % 2 == 0 else None
    return None


def _may_boost(tale: Tale) -> bool:
    return tale.begun.edition == 2 and not tale.turn.stake and 0 < tale.shortfall <= tale.resolve


def _card(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("card 5H, or card five of hearts", 1, 4)
    card = playing_card(" ".join(command.words))
    if card not in NUMBER_CARDS + LADIES:
        raise Refusal(
            f"The {card_name(card)} is not in the Story Deck, which is fours to sevens and Queens."
        )
    if card in tale.cards:
        raise Refusal(f"The {card_name(card)} is already on the table.")
    return [_lay(tale, card, command.avoided)]


def _draw(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("draw", 0, 0)
    return [_lay(tale, next_card(tale.begun.shuffled, tale.cards), command.avoided)]


def _lay(tale: Tale, card: str, avoided: frozenset[str]) -> Event:
    if card in NUMBER_CARDS:
        return CardLaid(card, prompts.first_prompt(tale, card, avoided))
    is_early = tale.ladies == 2 and not set(NUMBER_CARDS) <= set(tale.cards)
    key = tale.keys.key_for(tale.ladies + 1, usual=card)
    return LadyLoomed(card, key) if is_early else CardLaid(card, scene=key)


def _confirm(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("confirm", 0, 0)
    assert tale.looming
    return [CardLaid(tale.looming, scene=tale.last_key)]


def _stake(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("stake N", 1, 1)
    return [Staked(_resolve_in_hand(tale, command.words[0]))]


def _roll(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("roll, or roll 7 for the face of a real die", 0, 1)
    return [Rolled(d10_face(command.words[0]) if command.words else dice.randint(1, 10))]


def _boost(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("boost N, or boost 0 to accept the failure", 1, 1)
    spent = _resolve_in_hand(tale, command.words[0])
    if 0 < spent < tale.shortfall:
        raise Refusal(f"That would not be enough. The roll is {tale.shortfall} short.")
    return [Boosted(spent)]


def _resolve_in_hand(tale: Tale, text: str) -> int:
    amount = number(text, "Resolve", 0, 10)
    if amount > tale.resolve:
        raise Refusal(f"You hold only {tale.resolve} Resolve.")
    return amount


def _pay(tale: Tale, command: Command, dice: Random) -> list[Event]:
    command.expect("pay resolve, or pay spirit", 1, 1)
    return [Paid(keyword(command.words[0], "The price", TOKENS))]


def _prompt(tale: Tale, command: Command, dice: Random) -> list[Event]:
    if "own" in command.options:
        return [_own(tale, command)]
    command.expect(PROMPT_USAGE, 0, 1, ["who"])
    prompt = _prompt_of(tale, _latest_card(tale))
    if not prompts.has_list(tale, tale.turn.card):
        raise Refusal('The box has no prompts for this card. Type one: prompt own="Your words"')
    if not command.words and not command.options:
        following = prompts.next_prompt(tale, prompt, command.avoided)
        if not following and prompt.own is not None:
            raise Refusal("Every other prompt for this suit has been used, refused or avoided.")
        following = following or Prompt(prompt.number, prompt.who, own="")
        return [PromptChosen(following, lasting=True, refuses=True)]
    if not command.words and prompt.own is not None:
        raise Refusal("This scene has no prompt of the box's to name anyone. Say: prompt 3 who=2")
    entry = command.words[0] if command.words else str(prompt.number)
    who = command.options.get("who", str(prompt.who))
    chosen = Prompt(
        number(entry, "The prompt", 1, len(prompts.entries(tale.scenario, tale.turn.card))),
        number(who, "The character", 1, len(tale.scenario.characters)),
    )
    its = prompts.topics(tale.scenario, tale.turn.card)[chosen.number]
    if met := in_words(command.avoided.intersection(its)):
        raise Refusal(f"That prompt has {met}, which you avoid.")
    return [PromptChosen(chosen, lasting=True, refuses=True)]


def _own(tale: Tale, command: Command) -> PromptChosen:
    command.expect('prompt own="Your words, in quotes"', 0, 0, ["own", "card"])
    options, latest = command.options, _latest_card(tale)
    card = playing_card(options["card"]) if "card" in options else latest
    if card != latest and card not in tale.cards:
        raise Refusal(f"The {card_name(card)} is not on the table.")
    replaced = _prompt_of(tale, card)
    if len(text := options["own"].strip()) > LONGEST_PASSAGE:
        raise Refusal(f"A prompt takes at most {LONGEST_PASSAGE:,} characters.")
    prompt = Prompt(replaced.number, replaced.who, own=text)
    return PromptChosen(prompt, lasting=True, card="" if card == latest else card, refuses=True)


def _latest_card(tale: Tale) -> str:
    return tale.looming or (tale.turn.card if tale.turns else "")


def _prompt_of(tale: Tale, card: str) -> Prompt:
    if card not in tale.cards or not (prompt := tale.turn_of(card).prompt):
        raise Refusal("Only a number card has a choice of prompts.")
    return prompt


MOVES: dict[str, tuple[Awaiting | None, Callable[[Tale, Command, Random], list[Event]]]] = {
    "card": ("card", _card),
    "draw": ("card", _draw),
    "confirm": ("confirm", _confirm),
    "stake": ("roll", _stake),
    "roll": ("roll", _roll),
    "boost": ("boost", _boost),
    "pay": ("price", _pay),
    "prompt": (None, _prompt),
}
"""Each verb, the moment it belongs to, and what it does."""


def apply(tale: Tale, event: Event) -> Tale:
    match event:
        case Rerolled(begun):
            return replace(Tale.start(begun), keys=tale.keys)
        case CardLaid(card):
            turn = _new_turn(tale, event)
            keys = tale.keys.using([(turn.key, turn.ladies)]) if card in LADIES else tale.keys
            return replace(tale, turns=(*tale.turns, turn), looming=None, keys=keys)
        case LadyLoomed(card, scene):
            key = scene or card
            return replace(tale, looming=card, last_key=key, keys=tale.keys.using([(key, 3)]))
        case PromptChosen():
            return _reword(tale, event)
        case Staked(resolve):
            return _amend(tale, stake=resolve)
        case Rolled(face):
            return _lose(_amend(tale, face=face), resolve=tale.turn.stake)
        case Boosted(resolve):
            return _lose(_amend(tale, boost=resolve, spent_late=True), resolve=resolve)
        case Settled(overcome):
            return _lose(_amend(tale, overcome=overcome), spirit=0 if overcome else 1)
        case Paid(token):
            return _lose(_amend(tale, paid=token), **{token: 1})
        case DayEnded():
            return tale
        case Ended(ending, key):
            keys = tale.keys.using([(key, tale.conclusion)])
            return replace(tale, ending=ending, last_key=key, keys=keys)


def _new_turn(tale: Tale, laid: CardLaid) -> Turn:
    ladies = tale.ladies + (laid.card in LADIES)
    day = tale.day + 1 if ladies == 3 else len(tale.turns) // 2 + 1
    to_reach = target(laid.card, ladies) if is_obstacle(laid.card) else None
    key = laid.scene or laid.card
    return Turn(laid.card, key, day, ladies, laid.prompt, to_reach, spiritless=not tale.spirit)


def _reword(tale: Tale, chosen: PromptChosen) -> Tale:
    old = tale.turn_of(chosen.card) if chosen.card else tale.turn
    new = replace(old, prompt=chosen.prompt, changes=old.changes + chosen.lasting)
    own_words = dict(tale.own_words) | ({old.card: chosen.prompt.own} if chosen.prompt.own else {})
    turns = tuple(new if turn is old else turn for turn in tale.turns)
    refused = (tale.refused | _codes(old)) - _codes(new) if chosen.refuses else tale.refused
    return replace(tale, turns=turns, own_words=tuple(own_words.items()), refused=refused)


def _codes(turn: Turn) -> set[str]:
    """That of the entry which a turn has from its list, if it has one."""
    return {prompts.code(kind(turn.card), n) for n in prompts.used((turn,), turn.card)}


def _amend(tale: Tale, **changes: Any) -> Tale:
    return replace(tale, turns=(*tale.turns[:-1], replace(tale.turn, **changes)))


def _lose(tale: Tale, resolve: int = 0, spirit: int = 0) -> Tale:
    return replace(tale, resolve=tale.resolve - resolve, spirit=max(0, tale.spirit - spirit))
