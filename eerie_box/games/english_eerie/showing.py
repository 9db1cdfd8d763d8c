"""A tale as the buttons, counters, candles and page show it."""

from collections.abc import Iterator
from typing import Any

from eerie_box.games.english_eerie import cast, dates, panels, prompts, questions, story, telling
from eerie_box.games.english_eerie.events import Prompt
from eerie_box.games.english_eerie.labels import labels_of
from eerie_box.games.english_eerie.odds import roll_chance
from eerie_box.games.english_eerie.scenario import LONGEST_PASSAGE
from eerie_box.games.english_eerie.story_deck import LADIES, NUMBER_CARDS
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.phrasebook import phrases
from eerie_box.games.playing_cards import card_name, rank, suit
from eerie_box.games.sentences import joined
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
    as_sentence,
    d10_question,
    percent,
)

LOWEST_FLAME = 0.4  # at no Spirit the flame must still be seen
POINTS = "Resolve {}, Spirit {}."
OFFERS = 3  # other prompts that the button gives, before it gives none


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
    scenes = tuple(_scenes(tale))
    return View(
        title=scenario.title,
        subtitle=_subtitle(tale),
        credit=" ".join(filter(None, (scenario.credit, scenario.licence))),
        progress=scenes[-1].title if tale.ending else tale.phrase("Day {}", tale.day),
        moment=f"{len(tale.turns)} {tale.awaiting} {tale.begun.lot}",
        asks=telling.asks(tale),
        recap=telling.recap(tale),
        brief=telling.recap(tale, brief=True),
        vital=telling.tokens(tale),
        counters=_counters(tale),
        prompt_number=_prompt_number(tale),
        mood=_mood(tale),
        scenes=scenes,
        directions=telling.directions(tale),
        moves=tuple(_moves(tale)),
        panels=tuple(panels.panels(tale)),
        sheets=tuple(_sheets(tale)),
        ended=bool(tale.ending),
        language=scenario.language,
        passages=() if scenario.language == "en" else tuple(_passages(tale, scenes)),
        cast=cast.people(tale),
        story=tuple(story.so_far(tale)),
        topics=labels_of(scenario).fixed,
    )


def _subtitle(tale: Tale) -> str:
    who = ", ".join(filter(None, (tale.begun.name, tale.scenario.role)))
    parts = (who and tale.phrase("The journal of {}", who), tale.scenario.setting)
    return joined(*map(as_sentence, filter(None, parts)))


def _passages(tale: Tale, scenes: tuple[Scene, ...]) -> Iterator[str]:
    """The scenario's own words so far, the player's, and any that the box has translated."""
    scenario = tale.scenario
    yield from map(as_sentence, (scenario.title, scenario.setting, scenario.synopsis))
    yield from (person.introduction for person in cast.people(tale))
    for turn in tale.turns:
        if (prose := prompts.prose(scenario, turn)) and not prompts.is_plain(scenario, turn):
            yield f"{as_sentence(prose)} {prompts.question(scenario, turn)}"
    if tale.ending:
        yield f"{as_sentence(tale.conclusion.heading)} {tale.conclusion.text}"
    if phrases(tale.begun.language):
        yield from (telling.introduction(tale, person) for person in cast.people(tale))
        for scene in scenes:
            yield joined(f"{scene.chapter}. {scene.title}.", *scene.mechanics, scene.question)


def _sheets(tale: Tale) -> Iterator[Sheet]:
    """A character sheet, if the player gave the character more than a name."""
    begun = tale.begun
    flavour = {"Fears: {}": begun.fears, "Features: {}": begun.features}
    notes = tuple(tale.phrase(label, text) for label, text in flavour.items() if text)
    if begun.backstory or notes:
        yield Sheet(begun.name or tale.phrase("You"), begun.backstory, notes=notes)


def _counters(tale: Tale) -> tuple[Counter, Counter]:
    """Beside Resolve goes the stake or the shortfall; beside Spirit, what the box waits for."""
    left = right = ("", "")
    match tale.awaiting:
        case "roll":
            left = (str(tale.turn.stake), "stake") if tale.turn.stake else left
            right = str(tale.turn.target), "target"
        case "boost":
            left, right = (f"-{tale.shortfall}", "short"), (str(tale.turn.target), "target")
        case "price":
            right = f"L{tale.ladies}", "Lady"
        case "confirm":
            right = "L?", "Lady"
        case "card" if tale.teller:
            right = f"t{len(tale.turns) % len(tale.begun.players) + 1}"[-2:], "turn"
        case "card" if tale.turns and len(tale.turns) % 2 == 0:
            right = f"d{tale.day}", "day"
        case None:
            right = "En", "end"
    return Counter("Resolve", tale.resolve, *left), Counter("Spirit", tale.spirit, *right)


def _prompt_number(tale: Tale) -> int | None:
    prompt = tale.turn.prompt if tale.turns and not tale.looming else None
    return prompt.number if prompt and prompt.own is None else None


def _mood(tale: Tale) -> Mood:
    spirit = tale.spirit / tale.begun.spirit
    companions = tuple(float(tale.ladies <= n) for n in range(3))
    if tale.fate == "survived":
        return Mood((1.0, *companions), draught=0.0, ladies=tale.ladies)
    flame = LOWEST_FLAME + (1 - LOWEST_FLAME) * spirit
    tension = 0.1 + 0.25 * tale.ladies + (0.15 if tale.awaiting not in ("card", None) else 0)
    return Mood((flame, *companions), tension, weather=tale.scenario.weather, ladies=tale.ladies)


def _scenes(tale: Tale) -> Iterator[Scene]:
    begun, scenario, players = tale.begun, tale.scenario, tale.begun.players
    points = tale.phrase(POINTS, begun.resolve, begun.spirit)
    rules = (tale.phrase("Second edition."),) if begun.edition == 2 else ()
    introductions = cast.introductions(tale)
    yield Scene(
        key=telling.PROLOGUE,
        chapter=tale.phrase("Prologue"),
        title=scenario.title,
        prose=scenario.synopsis,
        mechanics=(points, *rules),
        question=questions.opening(tale),
        introduces=introductions[0],
    )
    for place, turn in enumerate(tale.turns):
        teller = (tale.phrase("Told by {}.", players[place % len(players)]),) if players else ()
        yield Scene(
            key=turn.key,
            chapter=telling.chapter(tale, turn.day),
            title=telling.title(tale, turn),
            prose=prompts.prose(scenario, turn),
            cards=(turn.card,),
            mechanics=(*telling.mechanics(tale, turn), *teller),
            question=questions.question(tale, place),
            introduces=introductions[place + 1],
            date=dates.on_day(begun.date, turn.day).isoformat() if begun.date else "",
        )
    if tale.looming:
        yield Scene(
            key=tale.last_key,
            chapter=telling.chapter(tale, tale.day + 1),
            title=tale.phrase("The third Grey Lady, come early"),
            cards=(tale.looming,),
            mechanics=(telling.card_line(tale, tale.looming),),
        )
    if tale.ending:
        yield Scene(
            key=tale.last_key,
            chapter=tale.phrase("The end"),
            title=telling.last_title(tale),
            prose=tale.conclusion.text,
            mechanics=(tale.phrase(POINTS, tale.resolve, tale.spirit),),
            question=questions.last(tale),
        )


def _moves(tale: Tale) -> Iterator[Move]:
    match tale.awaiting:
        case "card" if tale.begun.deck == "box":
            yield Move("Draw a card", "draw", Gesture.D10)
        case "card":
            unseen = (card for card in NUMBER_CARDS + LADIES if card not in tale.cards)
            choices = tuple(
                Choice(
                    card_name(card).capitalize(), card, face=f"{rank(card)} {suit(card)}", card=card
                )
                for card in unseen
            )
            which = Question("Which card?", choices, face="CArd")
            yield Move("Lay a card", "card", Gesture.HOLD_D10, questions=(which,))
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
    if tale.may_reroll:
        yield Move("Another tale", "reroll", Gesture.HOLD_RESOLVE)
    if tale.turns and not tale.looming and (prompt := tale.turn.prompt):
        yield from _prompt_moves(tale, prompt)


def _prompt_moves(tale: Tale, prompt: Prompt) -> Iterator[Move]:
    """One button serves for another prompt and, every so often, for none."""
    has_another = prompts.next_prompt(tale, prompt) is not None
    is_due = tale.turn.changes % (OFFERS + 1) == OFFERS or not has_another
    gives_none = is_due and prompt.own != ""
    if has_another:
        yield Move("Another prompt", "prompt", None if gives_none else Gesture.HOLD_RESOLVE)
    card = tale.turn.card
    own = Question(
        "What happens?",
        key="own",
        typed=True,
        required=True,
        longest=LONGEST_PASSAGE,
        text=dict(tale.own_words).get(card, ""),
    )
    yield Move("A prompt of your own", f"prompt card={card}", questions=(own,), scene=card)
    if prompt.own != "":
        yield Move("No prompt", 'prompt own=""', Gesture.HOLD_RESOLVE if gives_none else None)


def _obstacle_moves(tale: Tale) -> Iterator[Move]:
    stake = tale.turn.stake
    chance = roll_chance(tale.turn.target or 0, tale.bonus(stake))
    yield Move("Roll the d10", "roll", Gesture.D10, f"{percent(chance)} to succeed")
    if stake < tale.resolve:
        yield Move("Stake one more", f"stake {stake + 1}", Gesture.RESOLVE)
    if stake:
        yield Move("Stake one less", f"stake {stake - 1}", Gesture.SPIRIT)
    yield Move("Use a real die", "roll", Gesture.HOLD_D10, questions=(d10_question(),))
