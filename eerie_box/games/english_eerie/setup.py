"""Making a character and choosing a scenario."""

from random import Random

from eerie_box.games.commands import Command, Refusal, keyword, number, proper_name
from eerie_box.games.english_eerie.events import Begun
from eerie_box.games.english_eerie.odds import FEWEST, POINTS, survival
from eerie_box.games.english_eerie.scenario import Scenario, all_scenarios, find_scenario
from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from eerie_box.games.game import OwnFiles
from eerie_box.games.view import Choice, Question, percent

USAGE = "begin english-eerie SCENARIO resolve=3 spirit=7"
FLAVOUR = ("backstory", "fears", "features")
MOST_PLAYERS = 12


def begin(command: Command, own: OwnFiles, dice: Random) -> Begun:
    known = ("resolve", "spirit", "name", "edition", "deck", "players", *FLAVOUR)
    command.expect(USAGE, 1, 12, known)
    options = command.options
    try:
        scenario = find_scenario(" ".join(command.words), own)
    except Refusal as unknown:
        if len(command.words) == 1 or not {"name", "players", *FLAVOUR} & set(options):
            raise
        hint = 'Put a value with spaces in quotes: name="Ann Lee" players="Ann, Bo".'
        raise Refusal(f"{hint} {unknown}") from None
    resolve, spirit = _points(options)
    cards = NUMBER_CARDS + LADIES
    return Begun(
        scenario=scenario,
        resolve=resolve,
        spirit=spirit,
        name=proper_name(options["name"]) if options.get("name") else "",
        backstory=options.get("backstory", ""),
        fears=options.get("fears", ""),
        features=options.get("features", ""),
        edition=number(options.get("edition", "1"), "The edition", 1, 2),
        deck=keyword(options.get("deck", "real"), "The deck", ("real", "box")),
        players=_players(options.get("players", "")),
        shuffled=tuple(dice.sample(cards, len(cards))),
    )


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


def _players(text: str) -> tuple[str, ...]:
    """Names, or just how many: the buttons cannot spell."""
    if text.strip().isdecimal():
        count = number(text, "The number of players", 1, MOST_PLAYERS)
        return tuple(f"Player {n}" for n in range(1, count + 1)) if count > 1 else ()
    names = tuple(proper_name(name) for name in text.split(",") if name.strip())
    if len(names) > MOST_PLAYERS:
        raise Refusal(f"A campfire seats at most {MOST_PLAYERS} players.")
    return names


def questions(own: OwnFiles) -> tuple[Question, ...]:
    scenarios = tuple(_offer(name, scenario) for name, scenario in all_scenarios(own).items())
    splits = tuple(
        Choice(
            f"{resolve} Resolve, {spirit} Spirit",
            str(resolve),
            f"Survives {percent(chance.never_staking)} of first-edition tales without staking, "
            f"and {percent(chance.best_play)} with best play.",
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
    company = (
        Choice("Alone", ""),
        *(Choice(f"{count} round the fire", str(count)) for count in range(2, 7)),
    )
    return (
        Question("Choose a scenario.", scenarios, face="tALE"),
        Question("Share out your ten points.", splits, "resolve", "PtS", default=1),
        Question("Your character's name", key="name", typed=True),
        Question("Which rules?", editions, "edition", "Edn"),
        Question("Which deck?", decks, "deck", "dECK"),
        Question("Who is playing?", company, "players", "PLrS", typed=True, hint="Ann, Bo"),
        Question("A little of their past", key="backstory", typed=True, extra=True),
        Question("Three fears", key="fears", typed=True, extra=True),
        Question("Three defining features", key="features", typed=True, extra=True),
    )


def _offer(name: str, scenario: Scenario) -> Choice:
    notes = "; ".join(note.rstrip(".") for note in scenario.content_notes)
    return Choice(
        scenario.title,
        name,
        f"{scenario.setting}. You are {scenario.role}.",
        warning=f"Content notes: {notes}." if notes else "",
    )
