"""Picks each scene's prompt from the scenario's lists."""

from collections.abc import Sequence, Set
from random import Random

from eerie_box.games.english_eerie.events import Prompt
from eerie_box.games.english_eerie.labels import labels_of
from eerie_box.games.english_eerie.scenario import Character, Entry, Scenario
from eerie_box.games.english_eerie.story_deck import Kind, kind
from eerie_box.games.english_eerie.tale import Tale, Turn
from eerie_box.games.phrasebook import ENGLISH

WHO = "{who}"
KEYS = {Kind.HARM: "harms", Kind.PERSON: "people", Kind.PLACE: "environment", Kind.CLUE: "clues"}
PLAIN_HARMS = (
    "{who} is found hurt, and cannot say how it happened.",
    "{who} falls ill, very quickly.",
    "There is a cry from where you left {who}.",
    "{who} comes to harm while you are watching.",
)
"""For a scenario with no list for hearts."""
PLAIN_TOPICS = {PLAIN_HARMS[1]: ("illness",)}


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


def has_list(tale: Tale, card: str) -> bool:
    """`PLAIN_HARMS` need someone to fall on, and a tale that is told in English."""
    is_plain_enough = tale.scenario.characters and tale.begun.language == ENGLISH
    return bool(getattr(tale.scenario, KEYS[kind(card)]) or is_plain_enough)


def present(tale: Tale) -> dict[int, Character]:
    """The characters who have not yet vanished, by number."""
    cast = enumerate(tale.scenario.characters, 1)
    return {number: who for number, who in cast if tale.ladies < who.until_lady}


def code(suit: Kind, number: int) -> str:
    return f"{suit}{number}"


def times_heard(tale: Tale, card: str, number: int) -> int:
    """How often earlier tales used this entry of a card's list."""
    return tale.begun.heard.count(code(kind(card), number))


def used(turns: tuple[Turn, ...], card: str) -> set[int]:
    alike = (turn.prompt for turn in turns if kind(turn.card) == kind(card))
    return {prompt.number for prompt in alike if prompt and prompt.own is None}


def topics(scenario: Scenario, card: str) -> dict[int, tuple[str, ...]]:
    """Those of each entry on a card's list, by its number."""
    labelled = labels_of(scenario).topics
    texts = enumerate(entries(scenario, card), 1)
    return {number: labelled.get(text) or PLAIN_TOPICS.get(text, ()) for number, text in texts}


def is_refused(tale: Tale, card: str, number: int) -> bool:
    return code(kind(card), number) in tale.refused


def first_prompt(tale: Tale, card: str, avoided: Set[str]) -> Prompt:
    """An entry that this tale has not used, and earlier tales least, naming whoever is least seen.

    A card that is undone and laid again gets the prompt that it had, so that what the player wrote
    about it still fits. Until then, no other card takes that prompt.
    """
    withdrawn = dict(tale.withdrawn)
    had = withdrawn.get(card)
    if had and (had.own is not None or had.number in _wanted(tale, card, avoided)):
        return had
    if not has_list(tale, card):
        return Prompt(0, 0, own="")
    free = _to_deal(tale, card, avoided) - {
        prompt.number
        for other, prompt in withdrawn.items()
        if kind(other) == kind(card) and other not in tale.cards
    }
    lot = Random(f"{tale.begun.shuffled} {card}")
    if not free:
        return Prompt(1, _least_seen(tale, lot), own="")
    heard = {number: times_heard(tale, card, number) for number in sorted(free)}
    least = min(heard.values())
    return Prompt(lot.choice([n for n in heard if heard[n] == least]), _least_seen(tale, lot))


def next_prompt(tale: Tale, prompt: Prompt, avoided: Set[str] = frozenset()) -> Prompt | None:
    """The unused entry that follows this one, going round, if there is one."""
    if not has_list(tale, card := tale.turn.card):
        return None
    numbers, free = _freshest_first(tale, card), _to_deal(tale, card, avoided)
    after = numbers.index(prompt.number) + 1
    who = prompt.who if prompt.who in _adults(tale) else _least_seen(tale, Random(card))
    return next((Prompt(n, who) for n in numbers[after:] + numbers[:after] if n in free), None)


def _wanted(tale: Tale, card: str, avoided: Set[str]) -> set[int]:
    """The entries of a card's list that the player has neither refused nor avoided."""
    labelled = topics(tale.scenario, card).items()
    return {n for n, its in labelled if avoided.isdisjoint(its) and not is_refused(tale, card, n)}


def _to_deal(tale: Tale, card: str, avoided: Set[str]) -> set[int]:
    """The unused entries that the box may choose. None harms a child, or has to name one."""
    free = _wanted(tale, card, avoided | {"children"}) - used(tale.turns, card)
    if _adults(tale):
        return free
    return {n for n in free if not _names_someone(_listed(tale.scenario, card, n))}


def _adults(tale: Tale) -> list[int]:
    children = labels_of(tale.scenario).children
    return [number for number, who in present(tale).items() if who.name not in children]


def _least_seen(tale: Tale, lot: Random) -> int:
    met, cast = [named(tale.scenario, turn) for turn in tale.turns], present(tale)
    return min(_adults(tale) or cast, key=lambda n: (met.count(cast[n]), lot.random()))


def _freshest_first(tale: Tale, card: str) -> list[int]:
    numbers = range(1, len(entries(tale.scenario, card)) + 1)
    return sorted(numbers, key=lambda number: times_heard(tale, card, number))


def entry(scenario: Scenario, turn: Turn) -> Entry:
    """What a turn's scene takes from the scenario. With the player's own prompt, it is nothing."""
    if not turn.prompt:
        return scenario.entry("tension", turn.ladies)
    if turn.prompt.own is not None:
        return Entry("")
    return _listed(scenario, turn.card, turn.prompt.number)


def _listed(scenario: Scenario, card: str, number: int) -> Entry:
    if kind(card) == Kind.HARM and not scenario.harms:
        return Entry(PLAIN_HARMS[number - 1])
    return scenario.entry(KEYS[kind(card)], number)


def is_plain(scenario: Scenario, turn: Turn) -> bool:
    """The scenario has no list for this card, so the box supplies the prompt."""
    return kind(turn.card) == Kind.HARM and not scenario.harms


def wording(scenario: Scenario, card: str, prompt: Prompt) -> str:
    if prompt.own is not None:
        return prompt.own
    return _filled(scenario, entries(scenario, card)[prompt.number - 1], prompt)


def prose(scenario: Scenario, turn: Turn) -> str:
    """The words of a turn's scene: its prompt, or its Lady's tension event."""
    if turn.prompt:
        return wording(scenario, turn.card, turn.prompt)
    return scenario.tension[turn.ladies - 1]


def question(scenario: Scenario, turn: Turn) -> str:
    """The scenario's own question for a turn, if it has one."""
    asked = entry(scenario, turn).question
    return _filled(scenario, asked, turn.prompt) if turn.prompt else asked


def named(scenario: Scenario, turn: Turn) -> Character | None:
    """The character whom a turn's prompt brings in, if it brings in anyone."""
    if turn.prompt and _names_someone(entry(scenario, turn)):
        return scenario.characters[turn.prompt.who - 1]
    return None


def _names_someone(source: Entry) -> bool:
    return WHO in source.text + source.question


def clues(scenario: Scenario, turns: Sequence[Turn]) -> list[tuple[int, str]]:
    """The day and the words of each clue that has any."""
    found = ((turn.day, prose(scenario, turn)) for turn in turns if kind(turn.card) == Kind.CLUE)
    return [(day, words) for day, words in found if words]


def _filled(scenario: Scenario, text: str, prompt: Prompt) -> str:
    return text and text.replace(WHO, scenario.characters[prompt.who - 1].name)
