"""Beginning a tale, making characters, and turning their secrets against them."""

from collections.abc import Iterable
from random import Random

from eerie_box.errors import Refusal
from eerie_box.games.commands import Command, keyword, number, proper_name
from eerie_box.games.game import OwnFiles
from eerie_box.games.party.referee import Play, Verb
from eerie_box.games.party.setup import (
    correction,
    gm_question,
    lines,
    newcomer,
    note,
    opening,
    several,
    story_question,
)
from eerie_box.games.party.tale import MOST_SEATS
from eerie_box.games.sentences import joined
from eerie_box.games.view import Choice, Question, as_sentence
from eerie_box.games.zener.deck import SYMBOLS
from eerie_box.games.zener.events import (
    Armed,
    Begun,
    Encountered,
    Joined,
    Seated,
    SecretTold,
    Weapon,
)
from eerie_box.games.zener.prose import ADVENTURE, PROSE, Horror
from eerie_box.games.zener.tale import STATS, Character, Tale

BEGIN = "begin zener [gm=yes] [symbols=5] [seats=4]"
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
    seats = Question(
        "How many players, if more than three?",
        key="seats",
        typed=True,
        hint="4",
        extra=True,
        numbers=(1, MOST_SEATS),
    )
    return gm_question(PROSE.content_notes), deck, story_question(ADVENTURE), seats


def begin(command: Command, own: OwnFiles, dice: Random) -> Begun:
    fields = opening(command, BEGIN, PROSE.frame, dice, ["symbols", "seats"], ADVENTURE)
    count = number(command.options.get("symbols", "4"), "The number of symbols", 4, 5)
    usual = len(ADVENTURE.characters) if fields["adventure"] else SEATS
    seats = _seat_count(command.options.get("seats", str(usual)), 1)
    return Begun(**fields, symbols=SYMBOLS[:count], seats=seats)


def _seat_count(text: str, least: int) -> int:
    return number(text, "The number of players", least, MOST_SEATS)


def _seats(play: Play[Tale], command: Command) -> None:
    command.expect("seats 4", 1, 1)
    play.add(Seated(_seat_count(command.words[0], max(len(play.tale.standing), 1))))


def _join(play: Play[Tale], command: Command) -> None:
    command.expect(JOIN, 0, 8, (*STATS, "secrets", "weapon", "about"))
    options = command.options
    if len(play.tale.standing) == (seats := play.tale.seats) < MOST_SEATS:
        raise Refusal(f"This table seats {seats}. To make room, say: seats {seats + 1}")
    name, about = newcomer(play.tale, command, seats)
    if not options.keys() >= set(STATS):
        raise Refusal(f"Give all three stats, each from 1 to 5. Say: {JOIN}")
    stats = {stat: number(options[stat], stat.title(), 1, 5) for stat in STATS}
    secrets = _secrets(several(options.get("secrets", "")))
    weapon = keyword(options.get("weapon", "none"), "The weapon", WEAPONS)
    play.add(Joined(name, about, stats, secrets, weapon))


def _correct(play: Play[Tale], command: Command) -> None:
    def changes(character: Character) -> dict[str, int]:
        given = {
            s: number(command.options[s], s.title(), 1, 5) for s in STATS if s in command.options
        }
        return {stat: value for stat, value in given.items() if value != character.stats[stat]}

    def secrets(character: Character) -> tuple[str, ...] | None:
        text = command.options.get("secrets")
        return None if text is None else _secrets(several(text, character.secrets))

    play.add(correction(play.tale, command, (*STATS, "secrets"), changes, secrets))


def _secrets(texts: Iterable[str], beside: int = 0) -> tuple[str, ...]:
    secrets = tuple(note(text, "A secret") for text in texts)
    _check_room(beside + len(secrets))
    return secrets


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
    told = _secrets(lines(command.options.get("text", "")), beside=len(character.secrets))
    for secret in told:
        play.add(SecretTold(character.name, secret, by_box=False))
    if not told:
        _deal_secret(play, character)


def _deal_secret(play: Play[Tale], character: Character) -> None:
    held = {secret for member in play.tale.cast for secret in member.secrets}
    unheld = [secret for secret in PROSE.secrets if secret not in held]
    others = [secret for secret in PROSE.secrets if secret not in character.secrets]
    play.add(SecretTold(character.name, play.seeded.choice(unheld or others), by_box=True))


def _arm(play: Play[Tale], command: Command) -> None:
    command.expect("arm NAME card|mark|both|none", 2, 9)
    character = play.tale.only(command.words[:-1])
    play.add(Armed(character.name, keyword(command.words[-1], "The weapon", WEAPONS)))


def _encounter(play: Play[Tale], command: Command) -> None:
    command.expect("encounter, or encounter NAME", 0, 8, ("horror", "about", "weakness", "foe"))
    if not play.tale.standing:
        raise Refusal("An encounter comes from a character’s secret. A character must join first.")
    named = play.tale.only(command.words) if command.words else None
    character = named or play.fresh(play.tale.standing, _dedication)
    if not character.secrets:
        _deal_secret(play, character)
    secret = play.fresh(play.tale[character.name].secrets)
    its_own = PROSE.secrets.get(secret) or _haunting(play.tale, secret)
    omen = its_own if its_own and its_own not in play.heard() else play.fresh(PROSE.omens)
    horror = _horror(play, command.options)
    prose = joined(_dedication(character), _quoted(secret), omen, horror.prose)
    play.add(
        Encountered(
            who=character.name,
            horror=horror.name,
            great=horror.great,
            weakness=horror.weakness,
            prose=prose,
        )
    )


def _dedication(character: Character) -> str:
    return f"This one is for {as_sentence(character.name)}"


def _haunting(tale: Tale, secret: str) -> str:
    ready = tale.begun.adventure.characters if tale.begun.adventure else ()
    return next((c.haunting for c in ready if c.sheet.get("secrets") == secret), "")


def _horror(play: Play[Tale], options: dict[str, str]) -> Horror:
    """One of the box's, or a GM's own, with whatever the GM says of it."""
    if "horror" in options:
        name = proper_name(options["horror"])
        known = (horror for horror in PROSE.horrors if horror.name.casefold() == name.casefold())
        horror = next(known, Horror(name, ""))
    else:
        horror = play.fresh(PROSE.horrors, lambda horror: horror.prose)
    return Horror(
        horror.name,
        note(options.get("about", horror.prose), "A description"),
        note(options.get("weakness", horror.weakness), "A weakness"),
        is_great(options["foe"]) if "foe" in options else horror.great,
    )


def is_great(text: str) -> bool:
    return keyword(text, "The foe", ("great", "ordinary")) == "great"


def _quoted(secret: str) -> str:
    return f"“{secret}”" if secret[-1] in ".?!…" else f"“{secret}.”"


VERBS: dict[str, Verb[Tale]] = {
    "join": _join,
    "seats": _seats,
    "correct": _correct,
    "secret": _secret,
    "arm": _arm,
    "encounter": _encounter,
}
