"""What the buttons and the page offer next."""

from collections.abc import Iterator

from eerie_box.games.commands import LONGEST_NAME
from eerie_box.games.party.setup import ABOUT, NAME
from eerie_box.games.party.showing import amount, correct_move, end_move, join_move, seat, who
from eerie_box.games.silence import pools
from eerie_box.games.silence.events import Trait
from eerie_box.games.silence.rules import surprises
from eerie_box.games.silence.setup import BEST_WEAPON, MOST_DAMAGE, MOST_FOES, SEATS
from eerie_box.games.silence.tale import TRAITS, Character, Tale, Test
from eerie_box.games.silence.telling import handful
from eerie_box.games.silence_setting import showing as setting
from eerie_box.games.view import Choice, Gesture, Move, Question, d10_question, percent

FACES = {"move": "MOvE", "fight": "FIGH", "think": "thnk", "hide": "HIdE"}
DIFFICULTIES = (3, 5, 7, 9)
SURPRISES = {"none": "No surprise", "die": "Surprise: one more die", "strike": "Surprise: a strike"}

_TRAITS = tuple(amount(trait.title(), range(4), trait, FACES[trait], usual=1) for trait in TRAITS)
_WEAPON = Question(
    "What their weapon adds",
    key="weapon",
    typed=True,
    hint="2",
    extra=True,
    numbers=(0, BEST_WEAPON),
)
_LIMIT = Question(
    "Their damage limit", key="limit", typed=True, hint="10", extra=True, numbers=(1, MOST_DAMAGE)
)
_OWN = Question(
    "Or one of your own", key="difficulty", typed=True, hint="6", extra=True, numbers=(0, 10)
)
_FOE_NAME = Question("Name, or nothing for one of the box’s", typed=True, longest=LONGEST_NAME)


def moves(tale: Tale) -> Iterator[Move]:
    return _in_a_test(tale, tale.test) if tale.test else _between_tests(tale)


def _in_a_test(tale: Tale, test: Test) -> Iterator[Move]:
    yield Move("Roll the dice", "roll", Gesture.D10, f"{percent(test.chance)} to succeed")
    faces = _faces(test.actor, test.pool)
    yield Move("Use real dice", "roll", Gesture.HOLD_D10, questions=faces)
    if test.opponent and test.opposing_pool is not None:
        both = faces + _faces(test.opponent, test.opposing_pool)
        yield Move("Use real dice for both sides", "roll", Gesture.HOLD_RESOLVE, questions=both)
    if tale.begun.gm:
        kinds = surprises(test)
        following = kinds[(kinds.index(test.surprise) + 1) % len(kinds)]
        now = f"Now: {SURPRISES[test.surprise].lower()}."
        yield Move(SURPRISES[following], f"surprise {following}", Gesture.RESOLVE, now)
        if test.surprise == "strike":
            how_hard = (_any_difficulty(test.to_beat),)
            label, now = "Set the strike’s difficulty", f"It is now {test.to_beat}."
            yield Move(label, "surprise strike", Gesture.SPIRIT, now, how_hard)
    elif test.surprise == "none":
        yield Move("It is a surprise", "surprise any", Gesture.RESOLVE)
    else:
        yield Move(SURPRISES["none"], "surprise none", Gesture.RESOLVE)


def _any_difficulty(usual: int) -> Question:
    return amount("What difficulty?", range(11), "difficulty", "dIFF", usual)


def _faces(character: Character, pool: int) -> tuple[Question, ...]:
    dice = range(1, pools.size(pool) + 1)
    return tuple(d10_question(f"{character.name}’s die {die} of {len(dice)}?") for die in dice)


def _between_tests(tale: Tale) -> Iterator[Move]:
    present = (*tale.standing, *tale.foes)
    if tale.standing:
        tester = who(tale, "Who is tested?", present, lambda c: (_traits(tale, c),))
        yield Move("Call a test", "test", Gesture.D10, questions=(tester,))
    if len(tale.foes) < MOST_FOES:
        questions = (_FOE_NAME, *(_TRAITS if tale.begun.gm else ()), _WEAPON, _LIMIT, ABOUT)
        yield Move("Bring on a foe", "foe", Gesture.RESOLVE, questions=questions)
    if len(tale.standing) < SEATS:
        yield join_move(tale, (NAME, *_TRAITS, _WEAPON, ABOUT))
    yield from setting.moves(tale)
    if tale.foes:
        yield Move("Dismiss a foe", "dismiss", questions=(who(tale, "Which?", tale.foes),))
    if present:
        anyone, damage = who(tale, "Who?", present), amount("How much?", range(1, 11))
        weapon = amount("What does it add?", range(BEST_WEAPON + 1))
        yield Move("Change a weapon", "arm", questions=(anyone, weapon))
        yield Move("Deal damage", "harm", questions=(anyone, damage))
        if hurt := [character for character in present if character.damage]:
            yield Move("Heal", "heal", questions=(who(tale, "Who?", hurt), damage))
        yield correct_move(
            tale, lambda c: (amount(t.title(), range(4), t, usual=n) for t, n in c.traits.items())
        )
    yield end_move(tale)


def _traits(tale: Tale, character: Character) -> Question:
    choices = tuple(
        Choice(
            trait.title(),
            trait,
            handful(character.traits[trait]),
            face=FACES[trait],
            then=(_against(tale, character, trait),),
        )
        for trait in TRAITS
    )
    return Question("Which test?", choices, face="tESt")


def _against(tale: Tale, character: Character, trait: Trait) -> Question:
    """The other side first; then the GM's numbers, or the box's own choice; then their own side."""

    def chance(test: Test) -> str:
        return f"{percent(test.chance)} to succeed"

    def someone(other: Character) -> Choice:
        test = Test(character, trait, opponent=other)
        return Choice(other.name, other.name, chance(test), face=seat(tale, other))

    def fixed(n: int) -> Choice:
        value = f"difficulty {n}" if tale.named(str(n)) else str(n)
        return Choice(f"Difficulty {n}", value, chance(Test(character, trait, n)), face=str(n))

    if tale.begun.gm:
        another = Choice("Another difficulty", "", face="dIFF", then=(_any_difficulty(6),))
        numbers = [*map(fixed, DIFFICULTIES), another]
    else:
        numbers = [Choice("A difficulty that the box chooses", "", face="Auto", then=(_OWN,))]
    others = [o for o in (*tale.standing, *tale.foes) if o != character]
    choices = (
        *(someone(o) for o in others if o.is_foe != character.is_foe),
        *numbers,
        *(someone(o) for o in others if o.is_foe == character.is_foe),
    )
    return Question("Against what?", choices, "against", "vS")
