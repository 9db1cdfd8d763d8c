"""The lists beside the scene: the odds, the prompts to pick from, and what has been found."""

from collections.abc import Iterator

from eerie_box.games.english_eerie import cast, guide, prompts
from eerie_box.games.english_eerie.events import Prompt
from eerie_box.games.english_eerie.odds import roll_chance
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.view import Item, Panel, percent


def panels(tale: Tale) -> Iterator[Panel]:
    if tale.awaiting == "roll":
        yield Panel("The chance at each stake", tuple(_stakes(tale)), at_hand=True)
    if (
        tale.turns
        and not tale.looming
        and (prompt := tale.turn.prompt)
        and prompts.has_list(tale, tale.turn.card)
    ):
        yield Panel("Pick another prompt", tuple(_prompts(tale, prompt)))
        if prompts.named(tale.scenario, tale.turn):
            yield Panel("Make it someone else", tuple(_others(tale, prompt)))
    if clues := prompts.clues(tale.scenario, tale.turns):
        yield Panel("Clues so far", tuple(Item(clue) for _, clue in clues))
    if tale.scenario.characters:
        yield Panel("Characters", tuple(_characters(tale)))
    if details := tale.scenario.details:
        yield Panel("About the scenario", tuple(map(Item, details)))
    if notes := tale.scenario.gm_notes:
        yield Panel("Notes for the GM", tuple(map(Item, notes.split("\n\n"))), secret=True)
    yield guide.HOW_TO_PLAY


def _stakes(tale: Tale) -> Iterator[Item]:
    for stake in range(tale.resolve + 1):
        chance = roll_chance(tale.turn.target or 0, tale.bonus(stake))
        label = f"Stake {stake}" if stake else "No stake"
        yield Item(label, percent(chance), f"stake {stake}", marked=stake == tale.turn.stake)


def _prompts(tale: Tale, current: Prompt) -> Iterator[Item]:
    card = tale.turn.card
    used = prompts.used(tale.turns[:-1], card)
    for number, topics in prompts.topics(tale.scenario, card).items():
        words = prompts.wording(tale.scenario, card, Prompt(number, current.who))
        note = "Used in an earlier tale" if prompts.times_heard(tale, card, number) else ""
        if prompts.is_refused(tale, card, number):
            words, note = f"Prompt {number}", "Refused. Pick it to have it back"
        elif number in used:
            note = "Used earlier"
        is_current = number == current.number and current.own is None
        yield Item(words, note, f"prompt {number}", is_current, topics)


def _others(tale: Tale, current: Prompt) -> Iterator[Item]:
    for number, who in prompts.present(tale).items():
        yield Item(who.name, "", f"prompt who={number}", marked=number == current.who)


def _characters(tale: Tale) -> Iterator[Item]:
    scenes = cast.first_named(tale)
    for who in tale.scenario.characters:
        met = f"Met on day {tale.turns[scene - 1].day}." if (scene := scenes.get(who)) else ""
        yield Item(who.name, f"{who.about} {met}".strip())
