"""Beginning a tale, making characters, and turning their secrets against them."""

from random import Random

from eerie_box.games.commands import Command, Refusal, keyword, number
from eerie_box.games.game import OwnFiles
from eerie_box.games.party.referee import Play, Verb
from eerie_box.games.party.setup import TITLE, gm_question, newcomer, note, opening
from eerie_box.games.view import Choice, Question
from eerie_box.games.zener.deck import SYMBOLS
from eerie_box.games.zener.events import Armed, Begun, Encountered, Joined, SecretTold, Weapon
from eerie_box.games.zener.prose import PROSE
from eerie_box.games.zener.tale import STATS, Character, Tale

BEGIN = "begin zener [gm=yes] [symbols=5]"
JOIN = "join NAME fight=3 flee=2 think=1"
SEATS = 3
MOST_SECRETS = 6
WEAPONS: dict[Weapon, str] = {
    "none": "no weapon",
    "card": "a weapon that gives an extra card",
    "mark": "a weapon that gives an extra mark",
    "both": "a weapon that gives an extra card and an extra mark",
}


def questions(own: OwnFiles) -> tuple[Question, ...]:
    decks = (
        Choice("Four symbols", "4", "Twenty Zener cards, or twenty playing cards.", face="4"),
        Choice("Five symbols", "5", "With the star: harder tests, and a longer life.", face="5"),
    )
    deck = Question("Which deck?", decks, "symbols", "dECK")
    return gm_question(PROSE.content_notes), deck, TITLE


def begin(command: Command, own: OwnFiles, dice: Random) -> Begun:
    fields = opening(command, BEGIN, PROSE.frame, dice, ["symbols"])
    count = number(command.options.get("symbols", "4"), "The number of symbols", 4, 5)
    return Begun(**fields, symbols=SYMBOLS[:count])


def _join(play: Play[Tale], command: Command) -> None:
    command.expect(JOIN, 0, 8, (*STATS, "secrets", "weapon", "about"))
    options = command.options
    name, about = newcomer(play.tale, command, SEATS)
    if not options.keys() >= set(STATS):
        raise Refusal(f"Give all three stats, each from 1 to 5. Say: {JOIN}")
    stats = {stat: number(options[stat], stat.title(), 1, 5) for stat in STATS}
    told = (note(text, "A secret") for text in options.get("secrets", "").split(";"))
    secrets = tuple(filter(None, told))
    _check_room(len(secrets))
    weapon = keyword(options.get("weapon", "none"), "The weapon", WEAPONS)
    play.add(Joined(name, about, stats, secrets, weapon))


def _check_room(secrets: int) -> None:
    if secrets > MOST_SECRETS:
        raise Refusal(f"A character can carry at most {MOST_SECRETS} secrets.")


def _secret(play: Play[Tale], command: Command) -> None:
    usage = 'secret NAME, or secret NAME text="I never sent the letter"'
    command.expect(usage, 1, 99, ["text"])
    character, rest = play.tale.find(command.words)
    if rest:
        raise Refusal(f"Say: {usage}")
    _check_room(len(character.secrets) + 1)
    if secret := note(command.options.get("text", ""), "A secret"):
        play.add(SecretTold(character.name, secret, by_box=False))
    else:
        _deal_secret(play, character)


def _deal_secret(play: Play[Tale], character: Character) -> None:
    held = {secret for member in play.tale.cast for secret in member.secrets}
    unheld = [secret for secret in PROSE.secrets if secret not in held]
    others = [secret for secret in PROSE.secrets if secret not in character.secrets]
    play.add(SecretTold(character.name, play.lot.choice(unheld or others), by_box=True))


def _arm(play: Play[Tale], command: Command) -> None:
    command.expect("arm NAME card|mark|both|none", 2, 9)
    character = play.tale.only(command.words[:-1])
    play.add(Armed(character.name, keyword(command.words[-1], "The weapon", WEAPONS)))


def _encounter(play: Play[Tale], command: Command) -> None:
    command.expect("encounter, or encounter NAME", 0, 8)
    if not play.tale.standing:
        raise Refusal("An encounter comes from a character’s secret. A character must join first.")
    named = play.tale.only(command.words) if command.words else None
    character = named or play.fresh(play.tale.standing, lambda member: f"for {member.name}.")
    if not character.secrets:
        _deal_secret(play, character)
    secret = play.fresh(play.tale[character.name].secrets)
    its_own = PROSE.secrets.get(secret)
    omen = its_own if its_own and its_own not in play.heard() else play.fresh(PROSE.omens)
    horror = play.fresh(PROSE.horrors, lambda horror: horror.prose)
    prose = f"This one is for {character.name}. {_quoted(secret)} {omen} {horror.prose}"
    play.add(
        Encountered(
            who=character.name,
            horror=horror.name,
            great=horror.great,
            weakness=horror.weakness,
            prose=prose,
        )
    )


def _quoted(secret: str) -> str:
    return f"“{secret}”" if secret[-1] in ".?!…" else f"“{secret}.”"


VERBS: dict[str, Verb[Tale]] = {
    "join": _join,
    "secret": _secret,
    "arm": _arm,
    "encounter": _encounter,
}
