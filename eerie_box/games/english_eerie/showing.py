"""A tale as the buttons, counters, candles and page show it."""

from collections.abc import Iterator
from typing import Any

from eerie_box.games.english_eerie import panels, prompts, telling
from eerie_box.games.english_eerie.odds import roll_chance
from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.playing_cards import card_name
from eerie_box.games.view import (
    Choice,
    Counter,
    Gesture,
    Mood,
    Move,
    Question,
    Scene,
    Sheet,
    View,
    d10_question,
    percent,
)

LOWEST_FLAME = 0.4  # at no Spirit there must still be light to write by


def summary(tale: Tale) -> dict[str, Any]:
    obstacle = tale.obstacle
    return {
        "resolve": tale.resolve,
        "spirit": tale.spirit,
        "ladies": tale.ladies,
        "day": tale.day,
        "cards": tale.cards,
        "awaiting": tale.awaiting,
        "target": obstacle.target if obstacle else None,
        "stake": obstacle.stake if obstacle else 0,
        "ending": tale.ending,
    }


def view(tale: Tale) -> View:
    scenario = tale.scenario
    who = f"{tale.begun.name}, {scenario.role}" if tale.begun.name else scenario.role
    return View(
        title=scenario.title,
        subtitle=f"The journal of {who}. {scenario.setting}.",
        credit=" ".join(filter(None, (scenario.credit, scenario.licence))),
        progress=tale.ending.title() if tale.ending else f"Day {tale.day}",
        moment=f"{len(tale.turns)} {tale.awaiting}",
        asks=telling.asks(tale),
        recap=telling.recap(tale),
        counters=_counters(tale),
        prompt_number=_prompt_number(tale),
        mood=_mood(tale),
        scenes=tuple(_scenes(tale)),
        moves=tuple(_moves(tale)),
        panels=tuple(panels.panels(tale)),
        sheets=tuple(_sheets(tale)),
        ended=bool(tale.ending),
        language=scenario.language,
    )


def _sheets(tale: Tale) -> Iterator[Sheet]:
    """A character sheet, if the player gave the character more than a name."""
    begun = tale.begun
    flavour = {"Fears": begun.fears, "Features": begun.features}
    notes = tuple(f"{label}: {text}" for label, text in flavour.items() if text)
    if begun.backstory or notes:
        yield Sheet(begun.name or "You", begun.backstory, notes=notes)


def _counters(tale: Tale) -> tuple[Counter, Counter]:
    """Beside Resolve goes the stake or the shortfall; beside Spirit, what the box waits for."""
    left = right = ""
    match tale.awaiting:
        case "roll":
            left, right = str(tale.turn.stake or ""), str(tale.turn.target)
        case "boost":
            left, right = f"-{tale.shortfall}", str(tale.turn.target)
        case "price":
            right = f"L{tale.ladies}"
        case "confirm":
            right = "L?"
        case "card" if tale.teller:
            right = f"t{len(tale.turns) % len(tale.begun.players) + 1}"[-2:]
        case "card" if tale.turns and len(tale.turns) % 2 == 0:
            right = f"d{tale.day}"
        case None:
            right = "En"
    return Counter("Resolve", tale.resolve, left), Counter("Spirit", tale.spirit, right)


def _prompt_number(tale: Tale) -> int | None:
    prompt = tale.turn.prompt if tale.turns and not tale.looming else None
    return prompt.number if prompt else None


def _mood(tale: Tale) -> Mood:
    spirit = tale.spirit / tale.begun.spirit
    companions = tuple(float(tale.ladies <= n) for n in range(3))
    if tale.ending == "survived":
        return Mood((1.0, *companions), draught=0.0, ladies=tale.ladies)
    flame = LOWEST_FLAME + (1 - LOWEST_FLAME) * spirit
    tension = 0.1 + 0.25 * tale.ladies + (0.15 if tale.awaiting not in ("card", None) else 0)
    return Mood((flame, *companions), tension, weather=tale.scenario.weather, ladies=tale.ladies)


def _scenes(tale: Tale) -> Iterator[Scene]:
    begun, scenario = tale.begun, tale.scenario
    points = f"Resolve {begun.resolve}, Spirit {begun.spirit}."
    rules = ("Second edition.",) if begun.edition == 2 else ()
    yield Scene("prologue", "Prologue", scenario.title, scenario.synopsis, (), (points, *rules))
    for place, turn in enumerate(tale.turns):
        told = (f"Told by {begun.players[place % len(begun.players)]}.",) if begun.players else ()
        yield Scene(
            key=turn.card,
            chapter=f"Day {turn.day}",
            title=telling.title(turn),
            prose=prompts.prose(scenario, turn),
            cards=(turn.card,),
            mechanics=(*telling.mechanics(tale, turn), *told),
        )
    if tale.ending:
        left = f"Resolve {tale.resolve}, Spirit {tale.spirit}."
        yield Scene("ending", "The end", tale.ending.title(), telling.conclusion(tale), (), (left,))


def _moves(tale: Tale) -> Iterator[Move]:
    match tale.awaiting:
        case "card" if tale.begun.deck == "box":
            yield Move("Draw a card", "draw", Gesture.D10)
        case "card":
            unseen = (card for card in NUMBER_CARDS + LADIES if card not in tale.cards)
            choices = tuple(Choice(card_name(card).capitalize(), card) for card in unseen)
            yield Move("Lay a card", "card", questions=(Question("Which card?", choices),))
        case "roll":
            yield from _obstacle_moves(tale)
        case "boost":
            yield Move(
                f"Spend {tale.shortfall} Resolve", f"boost {tale.shortfall}", Gesture.RESOLVE
            )
            yield Move("Accept the failure", "boost 0", Gesture.SPIRIT)
        case "price":
            yield Move("Pay in Resolve", "pay resolve", Gesture.RESOLVE)
            yield Move("Pay in Spirit", "pay spirit", Gesture.SPIRIT)
        case "confirm":
            yield Move("End the tale", "confirm", Gesture.HOLD_D10)
            yield Move("Withdraw her", "undo", Gesture.BACK)
    if _prompt_number(tale):
        yield Move("Another prompt", "prompt", Gesture.HOLD_RESOLVE)


def _obstacle_moves(tale: Tale) -> Iterator[Move]:
    stake = tale.turn.stake
    chance = roll_chance(tale.turn.target or 0, tale.bonus(stake))
    yield Move("Roll the d10", "roll", Gesture.D10, f"{percent(chance)} to succeed")
    if stake < tale.resolve:
        yield Move("Stake one more", f"stake {stake + 1}", Gesture.RESOLVE)
    if stake:
        yield Move("Stake one less", f"stake {stake - 1}", Gesture.SPIRIT)
    yield Move("Use a real die", "roll", Gesture.HOLD_D10, questions=(d10_question(),))
