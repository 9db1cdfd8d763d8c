"""Beginning a tale, and bringing a character into it."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any

from eerie_box.errors import Refusal
from eerie_box.games.commands import LONGEST_NAME, Command, keyword, proper_name
from eerie_box.games.party import running
from eerie_box.games.party.adventure import Adventure
from eerie_box.games.party.prose import Frame
from eerie_box.games.party.tale import Corrected, PartyTale, Someone
from eerie_box.games.view import Choice, Question, as_sentence

LONGEST_NOTE = 200
END_USAGE = {"end [survived|doomed]": "end the tale"}
PARTY_USAGE = {
    "correct NAME [name=]": "put right a slip; also takes any stat and about=, "
    "and secrets= or spells= in a game that has them",
    **running.USAGE,
    **END_USAGE,
}

NAME = Question("Name", typed=True, hint="Ann", longest=LONGEST_NAME)
ABOUT = Question("A line about them", key="about", typed=True, extra=True, longest=LONGEST_NOTE)
NONE = Choice("None", "none")
BOX_CHOOSES = Choice("Let the box choose", "", face="Auto")


def gm_question(warning: str) -> Question:
    """The first question of every party game, so it carries the content notes."""
    choices = (
        Choice("No GM", "no", "The box makes the GM’s choices at random.", warning, "no"),
        Choice("We have a GM", "yes", "The box leaves those choices to the GM.", warning, "YES"),
    )
    return Question("Is there a game master?", choices, "gm", "GM")


def story_question(adventure: Adventure) -> Question:
    choices = (
        Choice("Our own", "", "Make characters, and see what comes.", face="OUrS"),
        Choice(adventure.title, adventure.key, adventure.blurb, adventure.warning, "rEdY"),
    )
    return Question("Which story?", choices, "adventure", "tALE")


def opening(
    command: Command,
    usage: str,
    frame: Frame,
    dice: Random,
    options: Collection[str] = (),
    ready: Adventure | None = None,
) -> dict[str, Any]:
    """The fields of `Begun`, from a command that may also have the game's own `options`."""
    command.expect(usage, 0, 0, ["gm", "adventure", *options])
    adventure = _asked_for(ready, command.options.get("adventure", "no"))
    story = adventure or frame
    return {
        "title": story.title,
        "prologue": story.prologue,
        "gm": yes(command.options.get("gm", "no"), "gm="),
        "seed": dice.getrandbits(48),
        "adventure": adventure,
    }


def _asked_for(ready: Adventure | None, text: str) -> Adventure | None:
    if not ready or text.casefold() == ready.title.casefold():
        return ready
    return None if keyword(text, "The adventure", (ready.key, "yes", "no")) == "no" else ready


def newcomer(tale: PartyTale[Any], command: Command, seats: int) -> tuple[str, str]:
    """The name and description in a `join`. The buttons cannot spell, so there may be no name."""
    if len(tale.standing) >= seats:
        raise Refusal(f"This game seats {seats} characters at a time.")
    name = " ".join(command.words) or numbered(tale, f"Player {len(tale.party) + 1}")
    return unused_name(tale, name), note(command.options.get("about", ""), "A description")


def unused_name(tale: PartyTale[Any], text: str) -> str:
    name = proper_name(text)
    if "=" in name:
        raise Refusal(f"A name cannot hold an equals sign, as “{name}” does.")
    if namesake := tale.named(name):
        raise Refusal(f"This tale already has someone called {as_sentence(namesake.name)}")
    return name


def correction(
    tale: PartyTale[Someone],
    command: Command,
    keys: Collection[str],
    changes: Callable[[Someone], dict[str, int]],
    notes: Callable[[Someone], tuple[str, ...] | None] = lambda member: None,
) -> Corrected:
    """Reads a `correct`, which may have the game's own `keys`.

    `changes` gives the stats that it alters, and `notes` the secrets or spells, if it has any.
    """
    command.expect("correct NAME name=Anne, or with the stat", 1, 8, ("name", "about", *keys))
    member, options = tale.only(command.words), command.options
    name = proper_name(options.get("name", member.name))
    if tale.named(name) != member:
        name = unused_name(tale, name)
    about = note(options.get("about", member.about), "A description")
    return Corrected(member.name, name, about, changes(member), notes(member))


def several(text: str, held: Collection[str] = ()) -> list[str]:
    """A typed list, with a new line or a semicolon after each thing, or the word "none".

    Where it replaces things that have semicolons of their own, only a new line parts them.
    """
    if text.strip().casefold() == NONE.value:
        return []
    return lines(text if ";" in "".join(held) else text.replace(";", "\n"))


def lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def list_question(prompt: str, key: str, held: Collection[str], longest: int) -> Question:
    """Offers a list for correction. A blank is left out of a command, so it stands for `NONE`."""
    text = "\n".join(held)
    return Question(
        prompt, (NONE,), key, typed=True, about="One to a line.", longest=longest, text=text
    )


def numbered(tale: PartyTale[Any], name: str) -> str:
    """The name, with a number after it if it is taken."""
    names = (name, *(f"{name} {n}" for n in range(2, len(tale.cast) + 2)))
    return next(name for name in names if not tale.named(name))


def note(text: str, what: str) -> str:
    """A player's short text, on one line."""
    line = " ".join(text.split())
    if len(line) > LONGEST_NOTE:
        raise Refusal(f"{what} takes at most {LONGEST_NOTE} characters, not “{line[:30]}…”.")
    return line


def yes(text: str, what: str) -> bool:
    return keyword(text, what, ("yes", "no")) == "yes"
