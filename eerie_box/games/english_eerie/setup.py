"""Making a character and choosing a scenario."""

import re
from collections.abc import Iterator
from random import Random

from msgspec import structs

from eerie_box.errors import Refusal
from eerie_box.games.commands import LONGEST_NAME, Command, keyword, listed, number, proper_name
from eerie_box.games.english_eerie import book, guide, memory
from eerie_box.games.english_eerie.dates import read_date
from eerie_box.games.english_eerie.events import Begun, Rerolled
from eerie_box.games.english_eerie.labels import labels_of, may_be_drawn
from eerie_box.games.english_eerie.library import all_scenarios, find_scenario, scenario_id
from eerie_box.games.english_eerie.odds import FEWEST, POINTS, survival
from eerie_box.games.english_eerie.prompts import PLAIN_HARMS
from eerie_box.games.english_eerie.scenario import LONGEST_PASSAGE, LONGEST_PROMPT, Scenario
from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.game import Earlier, OwnFiles
from eerie_box.games.phrasebook import ENGLISH, translated
from eerie_box.games.sentences import joined
from eerie_box.games.view import Choice, Question, as_sentence, without_region

USAGE = "begin english-eerie SCENARIO resolve=3 spirit=7"
FLAVOUR = ("backstory", "fears", "features")
TYPED = ("name", "players", "names", "date", *FLAVOUR)
MOST_PLAYERS = 12
RANDOM, BOOK = "random", "book"


def begin(command: Command, own: OwnFiles, dice: Random) -> Begun:
    known = ("resolve", "spirit", "edition", "deck", *TYPED)
    command.expect(USAGE, 1, 12, known)
    options = command.options
    try:
        scenario, lot = _scenario(" ".join(command.words), own, dice, command.avoided)
    except Refusal as unknown:
        if len(command.words) == 1 or not set(TYPED) & set(options):
            raise
        hint = 'Put a value with spaces in quotes: name="Ann Lee" players="Ann, Bo".'
        raise Refusal(f"{hint} {unknown}") from None
    resolve, spirit = _points(options)
    cards = NUMBER_CARDS + LADIES
    return Begun(
        scenario=as_told(scenario),
        resolve=resolve,
        spirit=spirit,
        name=proper_name(options["name"]) if options.get("name") else "",
        backstory=_flavour(options.get("backstory", "")),
        fears=_flavour(options.get("fears", "")),
        features=_flavour(options.get("features", "")),
        edition=number(options.get("edition", "1"), "The edition", 1, 2),
        deck=keyword(options.get("deck", "real"), "The deck", ("real", "box")),
        players=_players(options.get("players", ""), options.get("names", "")),
        shuffled=tuple(dice.sample(cards, len(cards))),
        date=read_date(options["date"]) if options.get("date") else "",
        lot=lot,
        from_book=scenario is book.SCENARIO,
        language=without_region(scenario.language),
    )


def reroll(tale: Tale, command: Command, own: OwnFiles, earlier: Earlier) -> Rerolled:
    """The lot passes down the list, so that none comes again until all have."""
    command.expect("reroll", 0, 0)
    if not tale.may_reroll:
        raise Refusal("Only a scenario that the die chose can be changed, before its first card.")
    lots = _lots(own, command.avoided)
    lot = next((n for n in lots if n > tale.begun.lot), min(lots))
    scenario = find_scenario(lots[lot], own)
    if scenario.title == tale.scenario.title and len(lots) == 1:
        raise Refusal("The die has no other scenario to choose.")
    begun = structs.replace(
        tale.begun, scenario=as_told(scenario), lot=lot, language=without_region(scenario.language)
    )
    return Rerolled(memory.recall(begun, earlier))


def _scenario(
    name: str, own: OwnFiles, dice: Random, avoided: frozenset[str]
) -> tuple[Scenario, int]:
    """The scenario, and its place in the list if it was chosen by lot."""
    wanted = scenario_id(name)
    try:
        return find_scenario(name, own), 0
    except Refusal:
        if wanted not in (RANDOM, BOOK) or wanted in map(scenario_id, own):
            raise
    if wanted == BOOK:
        return book.SCENARIO, 0
    lot, name = dice.choice(list(_lots(own, avoided).items()))
    return find_scenario(name, own), lot


def _lots(own: OwnFiles, avoided: frozenset[str]) -> dict[int, str]:
    """The id of each scenario that the die may choose, by its place in the list."""
    choices = enumerate(all_scenarios(own).items(), 1)
    if not (lots := {n: name for n, (name, each) in choices if may_be_drawn(each, avoided)}):
        raise Refusal("Every scenario has something that you avoid. Choose one, or allow a topic.")
    return lots


def as_told(scenario: Scenario) -> Scenario:
    """The tale's copy. If it has no list for hearts, it gets the box's in its own language."""
    if scenario.harms or (language := without_region(scenario.language)) == ENGLISH:
        return scenario
    harms = (translated(harm, language) for harm in PLAIN_HARMS)
    return structs.replace(scenario, harms=tuple(filter(None, harms)))


def _flavour(text: str) -> str:
    if len(text) > LONGEST_PASSAGE:
        raise Refusal(f"A past, fears and features take {LONGEST_PASSAGE:,} characters each.")
    return text


def _points(options: dict[str, str]) -> tuple[int, int]:
    """Resolve and Spirit. Either implies the other."""
    given = {
        key: number(options[key], key.title(), FEWEST, POINTS - FEWEST)
        for key in ("resolve", "spirit")
        if key in options
    }
    resolve = given.get("resolve", POINTS - given.get("spirit", 0))
    if not given or resolve + given.get("spirit", POINTS - resolve) != POINTS:
        raise Refusal(f"Resolve and Spirit must add up to {POINTS}, as in resolve=3 spirit=7.")
    return resolve, POINTS - resolve


def _players(players: str, names: str) -> tuple[str, ...]:
    """Names, or just how many, since the buttons cannot spell, or both."""
    if not players.strip().isdecimal():
        return _names(f"{players},{names}")
    count = number(players, "The number of players", 1, MOST_PLAYERS)
    if not (named := _names(names)):
        return tuple(f"Player {n}" for n in range(1, count + 1)) if count > 1 else ()
    if len(named) == 1 and len(words := named[0].split()) == count:
        return tuple(words)
    if len(named) != count:
        raise Refusal(
            f"There are {count} players, but “{names}” names {len(named)}: {listed(named)}. "
            "Put a comma between each name and the next."
        )
    return named


def _names(text: str) -> tuple[str, ...]:
    parts = re.split(r"[,;，、\n]|(?<!\S)(?:and|&)(?!\S)", text)
    names = tuple(proper_name(part) for part in parts if part.strip())
    if len(names) > MOST_PLAYERS:
        raise Refusal(f"A campfire seats at most {MOST_PLAYERS} players.")
    return names


def questions(own: OwnFiles) -> tuple[Question, ...]:
    splits = tuple(
        Choice(
            f"{resolve} Resolve, {spirit} Spirit",
            str(resolve),
            f"Of ten who set out so, about {round(10 * chance)} will come home.",
            face=f"r{resolve}S{spirit}",
        )
        for (resolve, spirit), chance in survival().items()
    )
    editions = (
        Choice("First edition", "1", "Each Resolve staked adds one to the roll."),
        Choice("Second edition", "2", "Each Resolve adds two if staked, or one after the roll."),
    )
    decks = (
        Choice("Real cards", "real", "Lay your own Story Deck.", face="rEAL", needs_scanner=True),
        Choice("The box's deck", "box", "The box shuffles and draws for you.", face="Auto"),
    )
    names = Question("Their names, youngest first", key="names", typed=True, hint="Ann, Bo, Cy")
    company = (
        Choice("Alone", ""),
        *(Choice(f"{n} round the fire", str(n), then=(names,)) for n in range(2, MOST_PLAYERS + 1)),
    )
    points = f"{guide.RESOLVE} {guide.SPIRIT} The odds are the first edition’s, with no stakes."
    return (
        Question("Choose a scenario.", tuple(_scenarios(own)), face="tALE"),
        Question("Share out your ten points.", splits, "resolve", "PtS", default=1, about=points),
        Question("Your character's name", key="name", typed=True, longest=LONGEST_NAME),
        Question("Which rules?", editions, "edition", "Edn"),
        Question("Which deck?", decks, "deck", "dECK", about=guide.STORY_DECK),
        Question("Who is playing?", company, "players", "PLrS"),
        _extra("A little of their past", "backstory", LONGEST_PASSAGE),
        _extra("Three fears", "fears", LONGEST_PROMPT, "deep water, dogs, being laughed at"),
        _extra("Three defining features", "features", LONGEST_PROMPT, "a limp, patience, Latin"),
        Question("The date of the first day", key="date", typed=True, extra=True, is_date=True),
    )


def _extra(prompt: str, key: str, longest: int, hint: str = "") -> Question:
    return Question(prompt, key=key, typed=True, hint=hint, extra=True, longest=longest)


def _scenarios(own: OwnFiles) -> Iterator[Choice]:
    """A title that has been offered already is told apart by its id."""
    titles = set()
    for name, scenario in all_scenarios(own).items():
        label = f"{scenario.title} ({name})" if scenario.title in titles else scenario.title
        titles.add(scenario.title)
        parts = (scenario.setting, scenario.role and f"You are {scenario.role}", scenario.hook)
        detail = joined(*map(as_sentence, filter(None, parts)))
        yield Choice(label, name, detail, scenario.warning, topics=labels_of(scenario).fixed)
    taken = set(map(scenario_id, (*own, *titles)))
    if BOOK not in taken:
        detail = "You read the scenario from your own copy, and the box keeps the rest."
        yield Choice("Play from the book", BOOK, detail, face="booK")
    if RANDOM not in taken:
        detail = "Its content notes come first, and you may refuse it."
        yield Choice("Let the die choose", RANDOM, detail, face="dIE")
