"""Beginning a tale, making characters, and finding them trouble."""

from dataclasses import replace
from random import Random

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, keyword, number, proper_name
from eerie_box.games.dreamlands.events import Joined, Mastered, Stat, Troubled
from eerie_box.games.dreamlands.prose import ADVENTURE, PROSE, Playbook
from eerie_box.games.dreamlands.tale import STATS, Character, Tale
from eerie_box.games.game import OwnFiles
from eerie_box.games.party.referee import Play, Verb
from eerie_box.games.party.setup import (
    correction,
    gm_question,
    newcomer,
    opening,
    several,
    story_question,
)
from eerie_box.games.party.tale import Begun
from eerie_box.games.view import Question, as_sentence

BEGIN = "begin dreamlands [gm=yes]"
JOIN = "join NAME playbook=agent intellect=1 rigor=0"
SEATS = 6
MOST_SPELLS = 8
HIGH, LOW = 2, -1


def questions(own: OwnFiles) -> tuple[Question, ...]:
    return gm_question(PROSE.content_notes), story_question(ADVENTURE)


def begin(command: Command, own: OwnFiles, dice: Random) -> Begun:
    return Begun(**opening(command, BEGIN, PROSE.frame, dice, ready=ADVENTURE))


def free_stats(playbook: Playbook) -> list[Stat]:
    return [stat for stat in STATS if stat not in (playbook.high, playbook.low)]


def _join(play: Play[Tale], command: Command) -> None:
    command.expect(JOIN, 0, 8, ("playbook", *STATS, "about"))
    name, about = newcomer(play.tale, command, SEATS)
    if "playbook" not in command.options:
        raise Refusal(f"Choose a playbook: {', '.join(PROSE.playbooks)}. Say: {JOIN}")
    playbook = keyword(command.options["playbook"], "The playbook", PROSE.playbooks)
    play.add(Joined(name, about, playbook, _stats(playbook, command.options)))


def _stats(name: str, options: dict[str, str]) -> dict[Stat, int]:
    """Either free stat implies the other."""
    playbook = PROSE.playbooks[name]
    given = {s: number(options[s], s.title(), LOW, HIGH) for s in STATS if s in options}
    first, second = free_stats(playbook)
    spreads = [{playbook.high: HIGH, playbook.low: LOW, first: n, second: 1 - n} for n in (1, 0)]
    fitting = [spread for spread in spreads if given.items() <= spread.items()]
    if len(fitting) != 1:
        raise Refusal(
            f"The {name.title()} has {playbook.high.title()} +2 and {playbook.low.title()} -1. "
            f"Give {first}=1 {second}=0, or {first}=0 {second}=1."
        )
    return {stat: fitting[0][stat] for stat in STATS}


def _correct(play: Play[Tale], command: Command) -> None:
    def changes(character: Character) -> dict[str, int]:
        if not command.options.keys() & set(STATS):
            return {}
        stats = _stats(character.playbook, command.options)
        return {stat: value for stat, value in stats.items() if value != character.stats[stat]}

    def spells(character: Character) -> tuple[str, ...] | None:
        if (text := command.options.get("spells")) is None:
            return None
        learner = replace(character, spells=())
        for spell in several(text, character.spells):
            learner = replace(learner, spells=(*learner.spells, _new_spell(learner, spell)))
        return learner.spells

    play.add(correction(play.tale, command, (*STATS, "spells"), changes, spells))


def _master(play: Play[Tale], command: Command) -> None:
    usage = "master NAME SPELL"
    if member := play.tale.named(" ".join(command.words)):
        raise Refusal(f"Which spell has {member.name} mastered? Give it a name.")
    command.expect(usage, 2, 20)
    sorcerer, words = play.tale.find(command.words, spare=1)
    play.add(Mastered(sorcerer.name, _new_spell(sorcerer, " ".join(words))))


def _new_spell(sorcerer: Character, text: str) -> str:
    if sorcerer.playbook != "sorcerer":
        raise Refusal(f"Only a Sorcerer can master a spell, and {sorcerer.name} is not one.")
    if sorcerer.has_mastered(spell := proper_name(text)):
        raise Refusal(f"{sorcerer.name} has already mastered {as_sentence(spell)}")
    if len(sorcerer.spells) >= MOST_SPELLS:
        raise Refusal(f"One mind can hold at most {MOST_SPELLS} spells.")
    return spell


def _trouble(play: Play[Tale], command: Command) -> None:
    command.expect("trouble, or trouble TITLE", 0, 8)
    if command.words:
        title = keyword(" ".join(command.words), "The trouble", PROSE.troubles)
    else:
        title = play.fresh(PROSE.troubles, PROSE.troubles.__getitem__)
    play.add(Troubled(title, PROSE.troubles[title], PROSE.answers[title]))


VERBS: dict[str, Verb[Tale]] = {
    "join": _join,
    "correct": _correct,
    "master": _master,
    "trouble": _trouble,
}
