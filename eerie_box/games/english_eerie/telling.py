"""The words for what happens, as it happens and in the log."""

from collections.abc import Iterator

from eerie_box.games.english_eerie import book, cast, dates, patter, prompts, questions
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
    Rerolled,
    Rolled,
    Settled,
    Staked,
)
from eerie_box.games.english_eerie.story_deck import Kind, kind
from eerie_box.games.english_eerie.tale import Tale, Turn
from eerie_box.games.playing_cards import RANKS, SUITS, card_name, rank, suit
from eerie_box.games.sentences import joined
from eerie_box.games.view import Beat, Cue, Person, as_sentence

PROLOGUE = "prologue"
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
        case Rerolled():
            return Beat(_prologue(tale), Cue.CARD)
        case CardLaid(card):
            cue = Cue.DREAD if kind(card) == Kind.LADY else Cue.CARD
            named = f"The {card_name(card)}."
            heading = joined(_newcomers(tale), f"{title(tale, tale.turn)}.", _price_taken(tale))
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
        case Ended():
            end = tale.conclusion
            said = joined(end.heading and as_sentence(end.heading), end.text or book.ending(tale))
            cue = Cue(tale.fate) if tale.fate else Cue.DAY_END
            return Beat(joined(said, questions.last(tale)), cue)


def title(tale: Tale, turn: Turn) -> str:
    if kind(turn.card) == Kind.LADY:
        return tale.phrase(f"The {ORDINALS[turn.ladies - 1]} Grey Lady")
    return tale.phrase(TITLES[kind(turn.card)])


def last_title(tale: Tale) -> str:
    return tale.conclusion.heading or tale.phrase(tale.fate.title() if tale.fate else "The end")


def chapter(tale: Tale, day: int) -> str:
    name, first = tale.phrase("Day {}", day), tale.begun.date
    return f"{name}, {dates.in_words(dates.on_day(first, day), tale.phrase)}" if first else name


def introduction(tale: Tale, person: Person) -> str:
    return tale.phrase("Meet {}", person.introduction)


def directions(tale: Tale) -> dict[str, str]:
    """What a scene needs at the table, and the journal does not."""
    found = {turn.key: _where_to_look(tale, place) for place, turn in enumerate(tale.turns)}
    found[PROLOGUE] = _before_the_prologue(tale)
    if tale.ending and tale.begun.from_book:
        found[tale.last_key] = book.ending(tale)
    return {key: words for key, words in found.items() if words}


def asks(tale: Tale) -> str:
    return patter.asks(tale)


def recap(tale: Tale, brief: bool = False) -> str:
    where = f"{as_sentence(tale.scenario.title)} {chapter(tale, tale.day)}."
    return joined(
        "" if brief else where,
        f"Last came the {card_name(tale.turn.card)}." if tale.turns else "",
        f"You staked {tale.turn.stake}." if tale.obstacle and tale.turn.stake else "",
        tokens(tale),
    )


def tokens(tale: Tale) -> str:
    return f"You have {tale.resolve} Resolve and {tale.spirit} Spirit."


def card_line(tale: Tale, card: str) -> str:
    words = map(tale.phrase, (RANKS[rank(card)], SUITS[suit(card)]))
    return tale.phrase("{} of {}.", *words).capitalize()


def mechanics(tale: Tale, turn: Turn) -> Iterator[str]:
    """The dry record of a turn, for the log."""
    phrase = tale.phrase
    yield card_line(tale, turn.card)
    if turn.target:
        yield phrase("Target {}.", turn.target)
    if turn.face:
        if turn.stake:
            yield phrase("Staked {} Resolve, for +{}.", turn.stake, tale.bonus(turn.stake))
        yield phrase("Rolled {}.", turn.face)
    if turn.boost:
        yield phrase("Spent {} Resolve after the roll.", turn.boost)
    if turn.overcome is not None:
        cost = "with no Spirit left to lose" if turn.spiritless else "at a cost in Spirit"
        yield phrase("Success." if turn.overcome else f"Failure, {cost}.")
    if turn.paid == "spirit" and turn.spiritless:
        yield phrase("No Spirit was left to pay.")
    elif turn.paid:
        yield phrase(f"Paid in {turn.paid.title()}.")


def _prologue(tale: Tale) -> str:
    scenario = tale.scenario
    return joined(
        f"The lot falls on number {tale.begun.lot}." if tale.begun.lot else "",
        as_sentence(scenario.title),
        _before_the_prologue(tale),
        scenario.setting and as_sentence(scenario.setting),
        _newcomers(tale),
        scenario.synopsis,
        questions.opening(tale),
    )


def _before_the_prologue(tale: Tale) -> str:
    """Whoever let the die choose has not yet seen the content notes."""
    if tale.may_reroll:
        notes = tale.scenario.warning or "It has no content notes."
        return f"{notes} For another tale, hold resolve."
    return book.OPENING if tale.begun.from_book else ""


def _heralds(tale: Tale) -> str:
    """In a story that keeps dates, a day's first card gives the date."""
    opens_a_day = len(tale.turns) == 1 or tale.turns[-2].day != tale.day
    return f"{chapter(tale, tale.day)}." if tale.begun.date and opens_a_day else ""


def _newcomers(tale: Tale) -> str:
    """They are introduced ahead of their scene, so that nothing parts it from its question."""
    return joined(*(introduction(tale, person) for person in cast.introductions(tale)[-1]))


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
    told = as_sentence(prose) if prose else _where_to_look(tale, len(tale.turns) - 1)
    return joined(told, _question(tale))


def _where_to_look(tale: Tale, place: int) -> str:
    """Nowhere, if the scene has words, or the box had some that the player did not want."""
    turn = tale.turns[place]
    is_lacking = not turn.prompt or not prompts.has_list(tale, turn.card)
    is_wanted = is_lacking and not prompts.prose(tale.scenario, turn)
    return book.where_to_look(tale, place) if is_wanted else ""


def _question(tale: Tale) -> str:
    return questions.question(tale, len(tale.turns) - 1)


def _roll(tale: Tale, turn: Turn) -> str:
    with_stake = f" With your stake, that is {tale.total(turn)}." if turn.stake else ""
    return f"The die shows {turn.face}.{with_stake}"


def _left(tokens: int, name: str) -> str:
    return f"You have {tokens or 'no'} {name} left."
