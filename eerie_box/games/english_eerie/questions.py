"""The one question that ends each scene, for the player to write from.

A tale in a language that the box does not know is asked only its scenario's own questions.
"""

import re

from eerie_box.games.english_eerie import prompts
from eerie_box.games.english_eerie.story_deck import Kind, kind
from eerie_box.games.english_eerie.tale import Tale, Turn
from eerie_box.games.phrasebook import translated

OPENING = (
    "Why did it have to be you?",
    "What did you bring with you that you will have no use for?",
    "Who knows where you are?",
    "What were you glad to leave behind?",
    "Who asked you not to go?",
)
STOCK = {
    Kind.HARM: (
        "What were you doing when you should have been there?",
        "What do you notice that you keep to yourself?",
        "Who is the least surprised?",
        "What do you say has happened, and what do you believe?",
        "What do you promise, to keep everyone calm?",
        "Whom do you blame, before you have had time to think?",
    ),
    Kind.PERSON: (
        "What do you try first?",
        "What did you say earlier that may have brought this on?",
        "What is wrong with the voice?",
        "How far are you prepared to go?",
        "What had you missed in that face until now?",
        "Who else is near enough to hear?",
    ),
    Kind.PLACE: (
        "What brought you here alone?",
        "What can you hear, when you hold your breath?",
        "What have you in your pockets?",
        "Who warned you about this place?",
        "How long would it be before you were missed?",
        "When did you first think of turning back?",
    ),
    Kind.CLUE: (
        "What is the sensible explanation, and where does it fail?",
        "Who must have known about this all along?",
        "Whom do you decide not to tell?",
        "Where have you met with something like it before?",
        "What do you do to make sure?",
        "What would it mean, if you let it?",
    ),
}
"""For a prompt with no question of its own. No list is shorter than a suit, so none repeats."""
LADIES = (
    "What do you tell yourself that it was?",
    "Why do you not leave, even now?",
    "What do you understand, now that it is too late?",
)
TURNED = {
    (Kind.PERSON, False): (
        "What did it cost you?",
        "What did you say that cannot be taken back?",
        "What does {who} know about you now?",
        "At what moment did your nerve go?",
        "How will you face {who} tomorrow?",
        "What should you have done instead?",
    ),
    (Kind.PERSON, True): (
        "What did you do that you had not thought was in you?",
        "What does {who} tell you afterwards?",
        "What lie did it take?",
        "What will {who} not forgive?",
        "What do you owe {who} now?",
        "Why does it feel as though you were allowed to win?",
    ),
    (Kind.PLACE, False): (
        "What did you have to leave behind?",
        "What mark has it left on you?",
        "Who finds you, and in what state?",
        "How much of the next hour can you account for?",
        "Whose name did you call?",
        "What will you never again be able to do alone?",
    ),
    (Kind.PLACE, True): (
        "What small thing saved you?",
        "What do you see when you look back?",
        "What have you brought away with you, without meaning to?",
        "When do your hands begin to shake?",
        "Who is surprised to see you again?",
        "What makes you think that it was no accident?",
    ),
}
"""By the kind of obstacle, and whether it was overcome."""
FEARS = (
    "You named “{}” among your fears. How did it find its way into this?",
    "Of all your fears, it is “{}” that comes to you now. Where did it begin?",
    "You have a fear: “{}”. Who here has guessed it?",
)
FEATURES = (
    "You are known for this: “{}”. How did it serve you?",
    "Anyone describing you would say “{}”. What part did that play?",
    "You brought this with you: “{}”. When were you last so glad of it?",
)
CLUES = {
    False: "Think back to day {}. “{}” What was it warning you of?",
    True: "You remembered something from day {}. “{}” How did that help?",
}
LAST = {
    "survived": (
        "What do you leave out of the last entry?",
        "Years on, what brings it all back?",
    ),
    "doomed": (
        "Whose hand writes the last entry, and what does it say?",
        "What is written on the loose page that turns up afterwards?",
    ),
}


def opening(tale: Tale) -> str:
    return _asked(tale, tale.vary(OPENING, 0))


def question(tale: Tale, place: int) -> str:
    """The question of the turn at this place. It never depends on a later turn."""
    turn, earlier = tale.turns[place], tale.turns[:place]
    alike = sum(kind(other.card) == kind(turn.card) for other in earlier)
    if turn.overcome is not None:
        who = prompts.named(tale.scenario, turn)
        turned = _asked(tale, tale.vary(TURNED[kind(turn.card), turn.overcome], alike))
        personal = _personal(tale, turn.overcome, earlier)
        return personal or turned.replace(prompts.WHO, who.name if who else _the_other(tale))
    if own := prompts.question(tale.scenario, turn):
        return own
    stock = tale.vary(STOCK[kind(turn.card)], alike) if turn.prompt else LADIES[turn.ladies - 1]
    return _asked(tale, stock)


def last(tale: Tale) -> str:
    """It does not ask about the last entry if the conclusion has just had its own say on that.

    The questions for the doomed can be answered whether or not the writer lives.
    """
    return _asked(tale, LAST[tale.fate or "doomed"]["last entry" in tale.conclusion.text])


def _the_other(tale: Tale) -> str:
    return "that character" if tale.begun.from_book else tale.phrase("the other")


def _asked(tale: Tale, english: str) -> str:
    return translated(english, tale.begun.language)


def _personal(tale: Tale, overcome: bool, earlier: tuple[Turn, ...]) -> str:
    """Every other failure draws on a fear, and success on a feature. The second recalls a clue."""
    count, is_between = divmod(sum(turn.overcome is overcome for turn in earlier), 2)
    if not is_between:
        lines, text = (FEATURES, tale.begun.features) if overcome else (FEARS, tale.begun.fears)
        traits = _traits(text)[: len(lines)]
        return _asked(tale, lines[count]).format(traits[count]) if count < len(traits) else ""
    clues = prompts.clues(tale.scenario, earlier)
    which = 0 if overcome else 1  # so that neither is recalled twice
    recalls = _asked(tale, CLUES[overcome])
    return recalls.format(*clues[which]) if not count and which < len(clues) else ""


def _traits(text: str) -> list[str]:
    """The items of a list such as "dogs, deep water and my father"."""
    *items, final = re.split(r"[,;\n]|\.\s", text)
    items += final.split(" and ", 1) if len(items) == 1 else [final]
    tidied = (item.strip(" .").removeprefix("and ") for item in items)
    return [item for item in tidied if item]
