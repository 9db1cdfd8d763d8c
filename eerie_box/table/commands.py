"""Every command that the box itself takes, in the order of `help`. Any other is a game's."""

import re
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from eerie_box.errors import Refusal
from eerie_box.games import game_names, load_game
from eerie_box.games.commands import Command, keyword, number, parse
from eerie_box.games.game import AnyGame
from eerie_box.games.view import Beat, Cue, Gesture
from eerie_box.sound.narrator import LOUDEST
from eerie_box.store import backups
from eerie_box.store.records import HIGHEST_TALE
from eerie_box.table import avoiding, cards, menu, titles
from eerie_box.table.enrolment import Enrolment
from eerie_box.table.gestures import Chord
from eerie_box.table.modes import PLAY, WiringCheck
from eerie_box.table.presence import LaidCard
from eerie_box.table.table import Result, Table
from eerie_box.table.volume import SoundMenu
from hardware.ports import Button

LONGEST_SAYING = 1_000
LONGEST_WAIT = 31 * 24 * 3600
HELP_MARGIN = " " * 20

Handler = Callable[[Table, Command], Result]


class Effect(Enum):
    """What a command does to the room, besides getting its reply."""

    TURN = auto()
    """It is shown and spoken, and the moves on offer may have changed."""
    ASIDE = auto()
    """It is shown and spoken, but is no part of any tale."""
    LIGHT = auto()
    """The candles follow it without a word, unless it is a turn at the bare lamp."""
    NONE = auto()


@dataclass(frozen=True)
class Verb:
    handler: Handler
    usage: Mapping[str, str] = field(default_factory=dict)
    """Each form of it, with a line of help. With none, `help` leaves it out."""
    effect: Effect = Effect.TURN
    in_tale: bool = False
    """`help` lists it only while a tale is open."""
    keeps_mode: bool = False
    """An open menu, enrolment or wiring check stays open."""
    is_verbatim: bool = False
    """The rest of its line is its one word, quotes and all."""
    owns_mode: bool = False
    """The mode that it opens ends if the program that sent it hangs up."""
    is_guarded: bool = False
    """It cannot be taken back, so MQTT may not send it, whatever the config allows."""
    is_slow: bool = False
    """A program that sends it waits for as long as it takes."""
    pause: Callable[[Command], float] = lambda command: 0.0
    """Seconds that a script waits before sending it."""


VERBS: dict[str, Verb] = {}


def verb(name: str, usage: Mapping[str, str] | None = None, **traits: Any) -> Callable[..., None]:
    """Adds a row to `VERBS`."""
    return lambda handler: VERBS.update({name: Verb(handler, usage or {}, **traits)})


def read(line: str) -> Command:
    return parse(line, [name for name, row in VERBS.items() if row.is_verbatim])


def row_of(command: Command) -> Verb:
    return VERBS.get(command.verb) or Verb(_game_move)


def run(table: Table, command: Command) -> Result:
    mode, row = table.mode, row_of(command)
    if command.verb == mode.verb and command.words:
        return table.enter(*mode.step(command))
    result = row.handler(table, command)
    if table.mode is mode and not row.keeps_mode:
        table.mode = PLAY
    return result


def verbs_of(game: AnyGame) -> set[str]:
    return {form.split()[0] for form in game.usage}


def _game_move(table: Table, command: Command) -> Result:
    tale = table.tale
    games = [tale.game] if tale else map(load_game, game_names())
    if any(command.verb in verbs_of(game) for game in games):
        return table.shelf.play(command)
    if tale and command.verb == "card":
        raise Refusal(f"{tale.game.title} is played without cards.")
    where = f" in {tale.game.title}" if tale else ""
    raise Refusal(f"There is no command “{command.verb}”{where}. Say help for a list.")


# Tales


@verb("begin")
def _begin(table: Table, command: Command) -> Result:
    beats = table.shelf.begin(command)
    table.dimmer.light_for_tale()
    return beats


@verb("setup")
def _setup(table: Table, command: Command) -> Result:
    command.expect("setup", 0, 0)
    questions = (menu.game_question(),)
    return table.open_menu(menu.ask("begin", questions, lambda c: table.setup_questions(c.value)))


@verb(
    "write",
    {"write TEXT": "add a line to this scene's entry"},
    effect=Effect.NONE,
    in_tale=True,
    keeps_mode=True,
    is_verbatim=True,
)
def _write(table: Table, command: Command) -> Result:
    command.expect("write, a space, and then your words", 1, 1)
    table.sound.attend()
    table.shelf.add_line(command.words[0])
    return [Beat("Written.")]


def _name(table: Table, command: Command) -> Result:
    if not (text := " ".join(command.words).strip()):
        raise Refusal(f"Say: {command.verb} TEXT")
    return table.shelf.name(table.shelf.open_tale().identity, {command.verb: text})


_NAMING = {"in_tale": True, "keeps_mode": True, "is_verbatim": True}
verb("title", {"title TEXT": "give the tale a title of your own"}, **_NAMING)(_name)
verb("author", {"author TEXT": "name its author"}, **_NAMING)(_name)


@verb("name-tale", keeps_mode=True)
def _name_tale(table: Table, command: Command) -> Result:
    """The page's form, for any tale. A blank is left out of a command, so both are always set."""
    command.expect("title TEXT, or author TEXT", 1, 1, titles.KEYS)
    return table.shelf.name(command.words[0], dict.fromkeys(titles.KEYS, "") | command.options)


@verb("cast", {"cast": "hear who is in the tale"}, in_tale=True, keeps_mode=True)
def _cast(table: Table, command: Command) -> Result:
    command.expect("cast", 0, 0)
    if not (tale := table.tale):
        raise Refusal(f"No tale is open. {table.screen().asks}")
    return [Beat(tale.view.roll_call)]


@verb("undo", {"undo": "take back the last move"}, in_tale=True)
def _undo(table: Table, command: Command) -> Result:
    command.expect("undo", 0, 0)
    return table.shelf.undo(command.tag)


@verb("again", {"again": "hear the scene again"}, in_tale=True, keeps_mode=True)
def _again(table: Table, command: Command) -> Result:
    command.expect("again", 0, 0)
    if table.tale and table.mode is PLAY:
        return table.shelf.again()
    return [Beat(table.screen().asks)]


@verb("story", {"story": "hear the story so far"}, in_tale=True)
def _story(table: Table, command: Command) -> Result:
    command.expect("story", 0, 0)
    return [table.shelf.story()]


@verb("shelve", {"shelve": "put the tale away"}, in_tale=True)
def _shelve(table: Table, command: Command) -> Result:
    command.expect("shelve", 0, 0)
    return table.shelf.shelve()


@verb("resume", {"resume [TALE]": "go back to a tale"})
def _resume(table: Table, command: Command) -> Result:
    command.expect("resume, or resume 3 for a tale by its number", 0, 1)
    numbers = (number(w.removeprefix("#"), "The tale", 1, HIGHEST_TALE) for w in command.words)
    table.shelf.resume(next(numbers, None))
    table.dimmer.light_for_tale()
    return [table.recap()]


@verb("delete-tale", is_guarded=True, is_slow=True)
def _delete_tale(table: Table, command: Command) -> Result:
    """It takes the tale's identity, which nobody types by mistake."""
    command.expect("eerie-box tales delete N, at a shell", 1, 1)
    return table.shelf.delete(command.words[0])


@verb("state", {"state": "hear where things stand"}, effect=Effect.NONE, keeps_mode=True)
def _state(table: Table, command: Command) -> Result:
    command.expect("state", 0, 0)
    return [table.recap()]


@verb("avoid", {"avoid [TOPIC]": "leave out prompts on a topic, or list them"}, keeps_mode=True)
def _avoid(table: Table, command: Command) -> Result:
    avoided, named = table.shelf.avoided, avoiding.topics_in(command)
    avoided.change_to(avoided.topics | named)
    warning = avoided.warning(table.tale.view.topics) if table.tale else ""
    return [Beat(avoided.says), Beat(warning if named else avoiding.CHOICES)]


@verb("allow", {"allow TOPIC": "stop avoiding a topic"}, keeps_mode=True)
def _allow(table: Table, command: Command) -> Result:
    avoided = table.shelf.avoided
    if not (named := avoiding.topics_in(command)):
        raise Refusal(f"Say: allow TOPIC. {avoided.says}")
    avoided.change_to(avoided.topics - named)
    return [Beat(avoided.says)]


# Light and sound


@verb(
    "lamp",
    {
        "lamp HOW": "on, off, brighter, dimmer, brightness N or sleep MINUTES",
        "lamp gentle on|off": "flames that never flash",
    },
    effect=Effect.LIGHT,
    keeps_mode=True,
)
def _lamp(table: Table, command: Command) -> Result:
    return table.dimmer.run(command)


@verb("volume", {"volume N": f"from 0 to {LOUDEST}"}, keeps_mode=True)
def _volume(table: Table, command: Command) -> Result:
    command.expect(f"volume N, from 0 to {LOUDEST}", 1, 1)
    if not re.fullmatch(r"\d{1,3}", word := command.words[0]) or int(word) > LOUDEST:
        raise Refusal(f"The volume is a whole number from 0 to {LOUDEST}.")
    return table.sound.set_volume(int(word))


@verb("weather", {"weather on|off": "the wind or rain under the writing"}, keeps_mode=True)
def _weather(table: Table, command: Command) -> Result:
    command.expect("weather on|off", 1, 1)
    return table.sound.set_weather(keyword(command.words[0], "The weather", ("on", "off")) == "on")


@verb("sound")
def _sound(table: Table, command: Command) -> Result:
    return table.enter(*SoundMenu(table.sound, table.dimmer).step(command))


@verb(
    "say",
    {"say TEXT": "have the box speak a line"},
    effect=Effect.ASIDE,
    keeps_mode=True,
    is_verbatim=True,
)
def _say(table: Table, command: Command) -> Result:
    if not (text := " ".join(" ".join(command.words).split())):
        raise Refusal("Say: say TEXT")
    if len(text) > LONGEST_SAYING:
        raise Refusal(f"That is too long to say: the limit is {LONGEST_SAYING:,} characters.")
    return [Beat(text)]


@verb("cue", {"cue NAME": "play an effect, such as dread"}, effect=Effect.ASIDE, keeps_mode=True)
def _cue(table: Table, command: Command) -> Result:
    return [Beat("", cue_in(command))]


def cue_in(command: Command) -> Cue:
    command.expect("cue NAME", 1, 2)
    return keyword("-".join(command.words), "The cue", Cue)


# Buttons and cards


@verb("press", {"press BUTTON": "d10, resolve, spirit or back"}, keeps_mode=True)
def _press(table: Table, command: Command) -> Result:
    command.expect("press BUTTON", 1, 2)
    return Gesture(keyword("+".join(command.words), "The button", Button))


@verb("hold", {"hold BUTTON": "a long press"}, keeps_mode=True)
def _hold(table: Table, command: Command) -> Result:
    command.expect("hold BUTTON", 1, 2)
    named = "+".join(command.words)
    for chord in Chord:
        if sorted(named.lower().split("+")) == sorted(chord.buttons):
            return chord
    return Gesture(f"hold-{keyword(named, 'The button', Button)}")


@verb("tag", {"tag ID": "lay a tagged card on the lid"}, keeps_mode=True)
def _tag(table: Table, command: Command) -> Result:
    command.expect("tag ID", 1, 10)
    return LaidCard(cards.tag_id(" ".join(command.words)), read_twice=False, crowded=False)


@verb("bind", {"bind TAG CARD": "enrol one tag"}, keeps_mode=True)
def _bind(table: Table, command: Command) -> Result:
    command.expect("bind TAG CARD", 2, 5)
    tag, card = cards.tag_id(command.words[0]), cards.card_called(" ".join(command.words[1:]))
    cards.bind(tag, card, table.store, cards.is_printed_number(tag, table.reads_text))
    caution = cards.caution(tag, table.reads_text)
    return [Beat(f"That tag is now the {card.name}. {caution}".strip())]


@verb("unbind", {"unbind TAG|CARD": "forget a tag, or all of a card's"}, keeps_mode=True)
def _unbind(table: Table, command: Command) -> Result:
    command.expect("unbind TAG, or unbind CARD", 1, 10)
    return [Beat(cards.unbind(" ".join(command.words), table.store))]


@verb(
    "enrol",
    {"enrol [DECK]": "enrol a deck, card by card. enrol journal takes all 52"},
    owns_mode=True,
)
def _enrol(table: Table, command: Command) -> Result:
    return table.enter(*Enrolment.start(command, table.store, table.reads_text))


@verb("cancel")
def _cancel(table: Table, command: Command) -> Result:
    command.expect("cancel", 0, 0)
    return table.enter(PLAY, [])


# The box


@verb(
    "pair",
    {"pair": "give the code that a new phone must type"},
    effect=Effect.NONE,
    keeps_mode=True,
)
def _pair(table: Table, command: Command) -> Result:
    command.expect("pair", 0, 0)
    return [] if table.mode.is_muted else [Beat(table.on_pair())]


@verb("network", {"network": "hear the page's address, or make a Wi-Fi network"})
def _network(table: Table, command: Command) -> Result:
    return table.enter(*table.on_network().step(command))


def _seconds_in(command: Command) -> float:
    command.expect("wait SECONDS", 1, 1)
    with suppress(ValueError):
        if 0 <= (seconds := float(command.words[0])) <= LONGEST_WAIT:
            return seconds
    raise Refusal(f"A wait is a number of seconds from 0 to {LONGEST_WAIT:,}, such as 1.5.")


@verb(
    "wait",
    {"wait SECONDS": "let time pass"},
    effect=Effect.NONE,
    keeps_mode=True,
    pause=_seconds_in,
)
def _wait(table: Table, command: Command) -> Result:
    _seconds_in(command)
    return [Beat("Time passes.")]


@verb("check", owns_mode=True)
def _check(table: Table, command: Command) -> Result:
    check = WiringCheck()
    return table.enter(*check.step(command)) if command.words else table.enter(check, [])


@verb("restore", is_guarded=True, is_slow=True)
def _restore(table: Table, command: Command) -> Result:
    command.expect("eerie-box restore FILE, at a shell", 0, 0)
    try:
        news = backups.restore(table.store)
    finally:
        table.shelf.reopen()  # even a restore that failed late has changed the tales
        table.dimmer.stay_gentle()
        table.shelf.avoided.outlast_restore()
    return [Beat(f"Restored. {news}")]


@verb("help", effect=Effect.NONE, keeps_mode=True)
def _help(table: Table, command: Command) -> Result:
    tale = table.tale
    games = [tale.game] if tale else map(load_game, game_names())
    forms = {
        form: job
        for game in games
        for form, job in game.usage.items()
        if form.startswith("begin") != bool(tale)
    }
    if not tale:
        forms["begin ... title="] = "any game also takes a title, and author="
    for row in VERBS.values():
        if tale or not row.in_tale:
            forms |= row.usage
    return [Beat("\n".join(_help_line(form, job) for form, job in forms.items()))]


def _help_line(form: str, job: str) -> str:
    indented = textwrap.fill(job, 78, initial_indent=HELP_MARGIN, subsequent_indent=HELP_MARGIN)
    return form + indented[len(form) :] if len(form) < len(HELP_MARGIN) else f"{form}\n{indented}"
