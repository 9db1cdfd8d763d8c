"""Picks each scene's prompt from the scenario's lists."""

from random import Random

from eerie_box.games.english_eerie.events import Prompt
from eerie_box.games.english_eerie.scenario import Character, Scenario
from eerie_box.games.english_eerie.story_deck import Kind, kind
from eerie_box.games.english_eerie.tale import Tale, Turn

WHO = "{who}"
PLAIN_HARMS = (
    "{who} is found hurt, and cannot say how it happened.",
    "{who} falls ill, very quickly.",
    "There is a cry from where you left {who}.",
    "{who} comes to harm while you are watching.",
)
"""For a scenario with no list for hearts."""


def lists(scenario: Scenario) -> dict[Kind, tuple[str, ...]]:
    return {
        Kind.HARM: scenario.harms or PLAIN_HARMS,
        Kind.PERSON: scenario.people,
        Kind.PLACE: scenario.environment,
        Kind.CLUE: scenario.clues,
    }


def entries(scenario: Scenario, card: str) -> tuple[str, ...]:
    """The list that a number card's scene is taken from."""
    return lists(scenario)[kind(card)]


def present(tale: Tale) -> dict[int, Character]:
    """The characters who have not yet vanished, by number."""
    cast = enumerate(tale.scenario.characters, 1)
    return {number: who for number, who in cast if tale.ladies < who.until_lady}


def used(turns: tuple[Turn, ...], card: str) -> set[int]:
    return {turn.prompt.number for turn in turns if turn.prompt and kind(turn.card) == kind(card)}


def first_prompt(tale: Tale, card: str) -> Prompt:
    """An entry that this tale has not used, naming whoever has been seen least.

    The tale's shuffle is the seed, so a card that is undone and laid again gets the same prompt,
    and what the player wrote about it still fits.
    """
    lot = Random(f"{tale.begun.shuffled} {card}")
    numbers = range(1, len(entries(tale.scenario, card)) + 1)
    number = lot.choice([n for n in numbers if n not in used(tale.turns, card)])
    met = [named(tale.scenario, turn) for turn in tale.turns]
    cast = present(tale)
    who = min(cast, key=lambda n: (met.count(cast[n]), lot.random()))
    return Prompt(number, who)


def next_prompt(tale: Tale, prompt: Prompt) -> Prompt | None:
    """The unused entry that follows this one on its list, going round, if there is one."""
    card = tale.turn.card
    count = len(entries(tale.scenario, card))
    following = ((prompt.number + step) % count + 1 for step in range(count))
    taken = used(tale.turns, card)
    return next((Prompt(n, prompt.who) for n in following if n not in taken), None)


def wording(scenario: Scenario, card: str, prompt: Prompt) -> str:
    entry = entries(scenario, card)[prompt.number - 1]
    name = scenario.characters[prompt.who - 1].name
    return entry.replace(WHO, name)


def prose(scenario: Scenario, turn: Turn) -> str:
    """The words of a turn's scene: its prompt, or its Lady's tension event."""
    if turn.prompt:
        return wording(scenario, turn.card, turn.prompt)
    return scenario.tension[turn.ladies - 1]


def named(scenario: Scenario, turn: Turn) -> Character | None:
    """The character whom a turn's prompt brings in, if it brings in anyone."""
    if turn.prompt and WHO in entries(scenario, turn.card)[turn.prompt.number - 1]:
        return scenario.characters[turn.prompt.who - 1]
    return None
