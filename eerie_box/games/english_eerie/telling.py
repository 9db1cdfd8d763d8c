"""The words for what happens, as it happens and in the log."""

from eerie_box.games.english_eerie import cast, dates, patter, prompts, questions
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
from eerie_box.games.english_eerie.story_deck import Kind, kind
from eerie_box.games.english_eerie.tale import Tale, Turn
from eerie_box.games.playing_cards import card_name
from eerie_box.games.sentences import joined
from eerie_box.games.view import Beat, Cue, as_sentence

ORDINALS = ("first", "second", "third")
TITLES = {
    Kind.HARM: "Someone comes to harm",
    Kind.PERSON: "Someone stands in your way",
    Kind.PLACE: "The place turns against you",
    Kind.CLUE: "A clue",
}


def tell(tale: Tale, event: Begun | Event) -> Beat:
    match event:
        case Begun(lot=lot):
            return Beat(_prologue(tale), Cue.CARD, dice=(lot,) if 0 < lot <= 10 else ())
        case CardLaid(card):
            cue = Cue.DREAD if kind(card) == Kind.LADY else Cue.CARD
            named = f"The {card_name(card)}."
            heading = joined(_newcomers(tale), f"{title(tale.turn)}.", _price_taken(tale))
            return Beat(joined(_heralds(tale), named, heading, _narration(tale)), cue)
        case LadyLoomed():
            return Beat("The third Lady has come early.", Cue.DREAD)
        case PromptChosen(prompt, card=card) if card:
            words = as_sentence(prompt.own) if prompt.own else ""
            return Beat(joined(f"The scene of the {card_name(card)} is yours.", words))
        case PromptChosen(prompt):
            yours = "The scene is yours." if prompt.own == "" else ""
            return Beat(joined(yours, _newcomers(tale), _narration(tale)))
        case Staked(resolve):
            return Beat(f"You stake {resolve} Resolve." if resolve else "You stake nothing.")
        case Rolled(face):
            return Beat(_roll(tale, tale.turn), dice=(face,))
        case Boosted(resolve):
            return Beat(f"You spend {resolve} Resolve." if resolve else "You let it stand.")
        case Settled(overcome):
            cost = "" if overcome or tale.turn.spiritless else _left(tale.spirit, "Spirit")
            said = joined(patter.outcome(tale), cost, _question(tale))
            return Beat(said, Cue.SUCCESS if overcome else Cue.FAILURE)
        case Paid("resolve"):
            return Beat(f"She takes her price in Resolve. {_left(tale.resolve, 'Resolve')}")
        case Paid():
            return Beat(_spirit_taken(tale.turn, tale.spirit) if tale.resolve else "")
        case DayEnded():
            return Beat(patter.day_end(tale), Cue.DAY_END)
        case Ended(ending):
            return Beat(joined(conclusion(tale), questions.last(tale)), Cue(ending))


def title(turn: Turn) -> str:
    if kind(turn.card) == Kind.LADY:
        return f"The {ORDINALS[turn.ladies - 1]} Grey Lady"
    return TITLES[kind(turn.card)]


def conclusion(tale: Tale) -> str:
    words: str = getattr(tale.scenario, tale.conclusion)
    return words


def chapter(tale: Tale, day: int) -> str:
    first = tale.begun.date
    return f"Day {day}, {dates.in_words(dates.on_day(first, day))}" if first else f"Day {day}"


def asks(tale: Tale) -> str:
    return patter.asks(tale)


def recap(tale: Tale, brief: bool = False) -> str:
    where = f"{tale.scenario.title}. {chapter(tale, tale.day)}."
    return joined(
        "" if brief else where,
        f"Last came the {card_name(tale.turn.card)}." if tale.turns else "",
        f"You staked {tale.turn.stake}." if tale.obstacle and tale.turn.stake else "",
        tokens(tale),
    )


def tokens(tale: Tale) -> str:
    return f"You have {tale.resolve} Resolve and {tale.spirit} Spirit."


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
        cost = "with no Spirit left to lose" if turn.spiritless else "at a cost in Spirit"
        lines.append("Success." if turn.overcome else f"Failure, {cost}.")
    if turn.paid == "spirit" and turn.spiritless:
        lines.append("No Spirit was left to pay.")
    elif turn.paid:
        lines.append(f"Paid in {turn.paid.title()}.")
    return tuple(lines)


def _prologue(tale: Tale) -> str:
    """A scenario that was chosen by lot gives its content notes first."""
    scenario = tale.scenario
    return joined(
        f"The lot falls on number {tale.begun.lot}." if tale.begun.lot else "",
        f"{scenario.title}. {scenario.setting}.",
        scenario.warning if tale.begun.lot else "",
        _newcomers(tale),
        scenario.synopsis,
        questions.opening(tale),
    )


def _heralds(tale: Tale) -> str:
    """In a story that keeps dates, a day's first card gives the date."""
    opens_a_day = len(tale.turns) == 1 or tale.turns[-2].day != tale.day
    return f"{chapter(tale, tale.day)}." if tale.begun.date and opens_a_day else ""


def _newcomers(tale: Tale) -> str:
    """They are introduced ahead of their scene, so that nothing parts it from its question."""
    return joined(*(f"Meet {person.introduction}" for person in cast.introductions(tale)[-1]))


def _price_taken(tale: Tale) -> str:
    """With no Resolve there is no choice, and so a Lady's price too is told ahead of her scene."""
    is_taken = tale.awaiting == "price" and not tale.resolve
    return _spirit_taken(tale.turn, max(0, tale.spirit - 1)) if is_taken else ""


def _spirit_taken(turn: Turn, left: int) -> str:
    if turn.spiritless:
        return "She looks for Spirit in you, and finds none to take."
    return f"She takes her price in Spirit. {_left(left, 'Spirit')}"


def _narration(tale: Tale) -> str:
    prose = prompts.prose(tale.scenario, tale.turn)
    return joined(prose and as_sentence(prose), _question(tale))


def _question(tale: Tale) -> str:
    return questions.question(tale, len(tale.turns) - 1)


def _roll(tale: Tale, turn: Turn) -> str:
    with_stake = f" With your stake, that is {tale.total(turn)}." if turn.stake else ""
    return f"The die shows {turn.face}.{with_stake}"


def _left(tokens: int, name: str) -> str:
    return f"You have {tokens or 'no'} {name} left."
