"""The words for what happens, as it happens and in the log."""

from eerie_box.games.english_eerie import prompts
from eerie_box.games.english_eerie.events import (
    Begun,
    Boosted,
    CardLaid,
    DayEnded,
    Ended,
    Event,
    LadyLoomed,
    Paid,
    PromptChosen,
    Rolled,
    Settled,
    Staked,
)
from eerie_box.games.english_eerie.story_deck import NUMBER_CARDS, Kind, kind
from eerie_box.games.english_eerie.tale import Tale, Turn
from eerie_box.games.playing_cards import card_name
from eerie_box.games.view import Beat, Cue

ORDINALS = ("first", "second", "third")
TITLES = {
    Kind.HARM: "Someone comes to harm",
    Kind.PERSON: "Someone stands in your way",
    Kind.PLACE: "The place turns against you",
    Kind.CLUE: "A clue",
}


def tell(tale: Tale, event: Begun | Event) -> Beat:
    match event:
        case Begun(scenario=scenario):
            return Beat(f"{scenario.title}. {scenario.setting}. {scenario.synopsis}", Cue.CARD)
        case CardLaid(card):
            return Beat(scene(tale), Cue.DREAD if kind(card) == Kind.LADY else Cue.CARD)
        case LadyLoomed():
            unseen = len(set(NUMBER_CARDS) - set(tale.cards))
            cards = "one card" if unseen == 1 else f"{unseen} cards"
            return Beat(f"The third Lady has come early, with {cards} still unseen.", Cue.DREAD)
        case PromptChosen():
            return Beat(prompts.prose(tale.scenario, tale.turn))
        case Staked(resolve):
            return Beat(f"You stake {resolve} Resolve." if resolve else "You stake nothing.")
        case Rolled(face):
            return Beat(_roll(tale, tale.turn), dice=(face,))
        case Boosted(resolve):
            return Beat(f"You spend {resolve} Resolve." if resolve else "You let it stand.")
        case Settled(overcome):
            if overcome:
                return Beat("You win through.", Cue.SUCCESS)
            return Beat(f"You fail. {_left(tale.spirit, 'Spirit')}", Cue.FAILURE)
        case Paid("resolve"):
            return Beat(f"She takes her price in Resolve. {_left(tale.resolve, 'Resolve')}")
        case Paid():
            return Beat(f"She takes her price in Spirit. {_left(tale.spirit, 'Spirit')}")
        case DayEnded():
            return Beat(f"So ends day {tale.day}.", Cue.DAY_END)
        case Ended(ending):
            return Beat(conclusion(tale), Cue(ending))


def title(turn: Turn) -> str:
    if kind(turn.card) == Kind.LADY:
        return f"The {ORDINALS[turn.ladies - 1]} Grey Lady"
    return TITLES[kind(turn.card)]


def scene(tale: Tale) -> str:
    turn = tale.turn
    return f"The {card_name(turn.card)}. {title(turn)}. {prompts.prose(tale.scenario, turn)}"


def conclusion(tale: Tale) -> str:
    return tale.scenario.survived if tale.ending == "survived" else tale.scenario.doomed


def asks(tale: Tale) -> str:
    turn = f"{tale.teller}’s turn. " if tale.teller else ""
    match tale.awaiting:
        case "card":
            verb = "Draw" if tale.begun.deck == "box" else "Lay"
            which = "next" if tale.turns else "first"
            return f"{turn}{verb} the {which} card when you are ready."
        case "roll":
            return f"The target is {tale.turn.target}. Roll when you are ready."
        case "boost":
            return f"Spend {tale.shortfall} Resolve to turn the roll, or accept the failure."
        case "price":
            return "Will you pay her in Resolve, or in Spirit?"
        case "confirm":
            return "End the tale here, or withdraw her?"
        case None:
            return "The last entry is still to be written."


def recap(tale: Tale) -> str:
    tokens = f"You have {tale.resolve} Resolve and {tale.spirit} Spirit."
    where = f"{tale.scenario.title}. Day {tale.day}."
    if not tale.turns:
        return f"{where} {tokens}"
    last = f"The last card was the {card_name(tale.turn.card)}."
    staked = f" You have staked {tale.turn.stake}." if tale.obstacle and tale.turn.stake else ""
    return f"{where} {last} {tokens}{staked}"


def mechanics(tale: Tale, turn: Turn) -> tuple[str, ...]:
    """The dry record of a turn, for the log."""
    lines = [f"{card_name(turn.card).capitalize()}."]
    if turn.target:
        lines.append(f"Target {turn.target}.")
    if turn.face:
        if turn.stake:
            lines.append(f"Staked {turn.stake} Resolve, for +{tale.bonus(turn.stake)}.")
        lines.append(f"Rolled {turn.face}.")
    if turn.boost:
        lines.append(f"Spent {turn.boost} Resolve after the roll.")
    if turn.overcome is not None:
        lines.append("Success." if turn.overcome else "Failure, at a cost in Spirit.")
    if turn.paid:
        lines.append(f"Paid in {turn.paid.title()}.")
    return tuple(lines)


def _roll(tale: Tale, turn: Turn) -> str:
    with_stake = f" With your stake, that is {tale.total(turn)}." if turn.stake else ""
    return f"The die shows {turn.face}.{with_stake}"


def _left(tokens: int, name: str) -> str:
    return f"You have {tokens or 'no'} {name} left."
