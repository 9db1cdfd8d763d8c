"""Beginning a tale, and bringing on characters and foes."""

from random import Random

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, number
from eerie_box.games.game import OwnFiles
from eerie_box.games.party.referee import Play, Verb
from eerie_box.games.party.setup import (
    correction,
    gm_question,
    newcomer,
    note,
    numbered,
    opening,
    story_question,
    unused_name,
)
from eerie_box.games.silence.events import Armed, Begun, Dismissed, Joined, Trait
from eerie_box.games.silence.prose import ADVENTURE, PROSE
from eerie_box.games.silence.tale import TRAITS, Character, Tale
from eerie_box.games.view import Choice, Question

BEGIN = "begin silence [gm=yes] [limit=10]"
JOIN = "join NAME move=1 fight=2 think=0 hide=3"
SEATS = 6
MOST_FOES = 6
USUAL_LIMIT = 10
MOST_DAMAGE = 99  # as much as a counter can show
BEST_WEAPON = 9


def questions(own: OwnFiles) -> tuple[Question, ...]:
    limits = tuple(Choice(str(limit), str(limit)) for limit in (5, USUAL_LIMIT, 15, 20))
    limit = Question(
        "How much damage puts someone out?",
        limits,
        "limit",
        "HUrt",
        1,
        typed=True,
        numbers=(1, MOST_DAMAGE),
    )
    return gm_question(PROSE.content_notes), limit, story_question(ADVENTURE)


def begin(command: Command, own: OwnFiles, dice: Random) -> Begun:
    fields = opening(command, BEGIN, PROSE.frame, dice, ["limit"], ADVENTURE)
    return Begun(**fields, limit=_limit(command, USUAL_LIMIT))


def _limit(command: Command, usual: int) -> int:
    return number(command.options.get("limit", str(usual)), "The damage limit", 1, MOST_DAMAGE)


def _weapon(text: str) -> int:
    return number(text, "A weapon’s damage", 0, BEST_WEAPON)


def _given_traits(command: Command) -> dict[Trait, int]:
    options = command.options
    return {t: number(options[t], t.title(), 0, 3) for t in TRAITS if t in options}


def _join(play: Play[Tale], command: Command) -> None:
    command.expect(JOIN, 0, 8, (*TRAITS, "weapon", "about"))
    name, about = newcomer(play.tale, command, SEATS)
    if len(traits := _given_traits(command)) < len(TRAITS):
        raise Refusal(f"Give all four traits, each from 0 to 3. Say: {JOIN}")
    weapon, limit = _weapon(command.options.get("weapon", "0")), play.tale.begun.limit
    play.add(Joined(name=name, about=about, traits=traits, weapon=weapon, limit=limit))


def _correct(play: Play[Tale], command: Command) -> None:
    def changes(character: Character) -> dict[str, int]:
        return {t: n for t, n in _given_traits(command).items() if n != character.traits[t]}

    play.add(correction(play.tale, command, TRAITS, changes))


def _foe(play: Play[Tale], command: Command) -> None:
    command.expect("foe, or foe NAME fight=2", 0, 8, (*TRAITS, "weapon", "limit", "about"))
    tale = play.tale
    if len(tale.foes) >= MOST_FOES:
        raise Refusal(f"There is room for {MOST_FOES} foes at a time. Dismiss one first.")
    name, about = " ".join(command.words), note(command.options.get("about", ""), "A description")
    if not name:
        kind = tale.where.creature or play.fresh(PROSE.foes, PROSE.foes.__getitem__)
        name, about = numbered(tale, kind), about or PROSE.foes.get(kind, "")
    given = _given_traits(command)
    play.add(
        Joined(
            name=unused_name(tale, name),
            about=about,
            traits={trait: given.get(trait, play.seeded.randint(0, 3)) for trait in TRAITS},
            weapon=_weapon(command.options.get("weapon", "0")),
            limit=_limit(command, tale.begun.limit),
            is_foe=True,
            by_box=len(given) < len(TRAITS),
        )
    )


def _dismiss(play: Play[Tale], command: Command) -> None:
    command.expect("dismiss FOE", 1, 8)
    if not (foe := play.tale.only(command.words)).is_foe:
        raise Refusal(f"{foe.name} is not a foe.")
    play.add(Dismissed(foe.name))


def _arm(play: Play[Tale], command: Command) -> None:
    command.expect("arm NAME N", 2, 9)
    play.add(Armed(play.tale.only(command.words[:-1]).name, _weapon(command.words[-1])))


VERBS: dict[str, Verb[Tale]] = {
    "join": _join,
    "correct": _correct,
    "foe": _foe,
    "dismiss": _dismiss,
    "arm": _arm,
}
