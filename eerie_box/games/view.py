"""How a game shows itself. The buttons, counters, candles, page and journal know nothing else."""

from enum import StrEnum

from msgspec import Struct


class Gesture(StrEnum):
    """What a hand can do to the buttons. The values also name the control cards."""

    D10 = "d10"
    RESOLVE = "resolve"
    SPIRIT = "spirit"
    BACK = "back"
    HOLD_D10 = "hold-d10"
    HOLD_RESOLVE = "hold-resolve"
    HOLD_SPIRIT = "hold-spirit"
    HOLD_BACK = "hold-back"


class Choice(Struct, frozen=True):
    """One answer to a question. Its `value` goes into the command; an empty one is left out."""

    label: str
    value: str
    detail: str = ""
    warning: str = ""
    """Content notes, given before the choice is made."""
    face: str = ""
    """Up to four characters for the right-hand counter; by default, the choice's number."""
    then: tuple["Question", ...] = ()
    """Questions that only this answer leads to. They are asked next."""
    needs_scanner: bool = False
    """In set-up, a box with no real scanner starts on another choice."""
    card: str = ""
    """The code of a playing card or Zener symbol to draw for it."""
    topics: tuple[str, ...] | None = ()
    """As in the `View` of the tale that it begins. The box warns a player who avoids one."""


class Question(Struct, frozen=True):
    """A blank in a command. The answer is added as `key=value`, or as a word if there is no key.

    The buttons step through the choices, and pass over a question that has none.
    """

    prompt: str
    choices: tuple[Choice, ...] = ()
    key: str = ""
    face: str = ""
    """Up to four characters for the left-hand counter."""
    default: int = 0
    typed: bool = False
    """A keyboard may give any text in place of a choice."""
    hint: str = ""
    """An example of what to type."""
    extra: bool = False
    """Most players leave it alone, so the page folds it away."""
    about: str = ""
    """A sentence or two of help, which is shown and not spoken."""
    required: bool = False
    """A typed answer may not be blank."""
    longest: int = 0
    """The most characters that may be typed, if the game has a limit."""
    numbers: tuple[int, int] | None = None
    """A typed answer must be a whole number in this range."""
    is_date: bool = False
    """A typed answer must be a date, as in 1907-04-04."""
    text: str = ""
    """What the blank holds when its form opens, to be corrected."""


class Move(Struct, frozen=True):
    """Something that the player may do next: a command, once its questions are answered."""

    label: str
    command: str
    gesture: Gesture | None = None
    detail: str = ""
    questions: tuple[Question, ...] = ()
    scene: str = ""
    """The key of the scene that it rewords. Such a move still holds once later scenes have come."""


class Counter(Struct, frozen=True):
    """A token count on the right-hand digits, and up to two characters of `note` on the left.

    A count that is wider than two characters takes the note's place.
    """

    label: str
    tokens: int | None
    note: str = ""
    meaning: str = ""
    """What the note stands for, in one short word."""


class Weather(StrEnum):
    """What can be heard, very quietly, while the player writes."""

    WIND = "wind"
    RAIN = "rain"
    RIVER = "river"
    HEARTH = "hearth"


class Mood(Struct, frozen=True):
    """The light and air of the room."""

    flames: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    """How tall each candle burns, from 0 (out) to 1. The first is the player's."""
    draught: float = 0.0
    """From 0, still air, to 1, a door left open."""
    hushed: bool = False
    """Sound falls dead here."""
    weather: Weather | None = None
    ladies: int = 0
    """Grey Ladies on the table, from 0 to 3. The weather thickens with each."""


class Person(Struct, frozen=True):
    """One of a tale's cast."""

    name: str
    about: str = ""
    met: str = ""
    """The chapter that first named them, once one has."""

    @property
    def introduction(self) -> str:
        return " ".join(map(as_sentence, filter(None, (self.name, self.about))))


class Scene(Struct, frozen=True):
    """One step of a tale, with room under it for the player's writing."""

    key: str
    """The same if this very scene is undone and played again, and never another scene's."""
    chapter: str
    """Such as "Day 3". Neighbours with the same chapter are grouped."""
    title: str
    prose: str = ""
    cards: tuple[str, ...] = ()
    mechanics: tuple[str, ...] = ()
    """Targets, rolls and prices, a sentence each."""
    question: str = ""
    """Something to write from."""
    introduces: tuple[Person, ...] = ()
    """Those who are named here for the first time."""
    date: str = ""
    """The ISO date in the story, if it keeps dates. The chapter gives it in words."""
    gist: str = ""
    """What came of it, in a sentence with no numbers, to stand in where there is no prose."""


class Item(Struct, frozen=True):
    label: str
    detail: str = ""
    command: str = ""
    """What picking the item does, if it can be picked."""
    marked: bool = False
    topics: tuple[str, ...] = ()
    """It is not shown to a player who avoids one of these."""


class Panel(Struct, frozen=True):
    """A titled list: prompts to pick from, clues found, the odds at each stake."""

    title: str
    items: tuple[Item, ...]
    at_hand: bool = False
    """It bears on the move in hand, so it is shown open and beside the scene."""
    secret: bool = False
    """It is not for the players' eyes, so it stays folded until it is opened."""


class Track(Struct, frozen=True):
    """A row of boxes on a character sheet."""

    label: str
    filled: int
    boxes: int


class Tile(Struct, frozen=True):
    """A place on a character's board. `token` names what lies on it, if anything does."""

    symbol: str
    token: str = ""


class Sheet(Struct, frozen=True):
    name: str
    about: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    tracks: tuple[Track, ...] = ()
    board: tuple[Tile, ...] = ()
    notes: tuple[str, ...] = ()
    active: bool = False
    """It is this character's turn."""


class Reminder(Struct, frozen=True):
    """A passage of the story so far."""

    says: str
    is_own: bool = False
    """The player wrote it, so a box with a PIN does not read it out."""


class View(Struct, frozen=True, kw_only=True):
    """Everything that stays on show, worked out afresh from the state."""

    title: str
    subtitle: str = ""
    """Who, where and when, as on a title page."""
    credit: str = ""
    progress: str
    """How far the tale has come, in a few words: "Day 4"."""
    moment: str
    """Changes whenever the buttons take on new meanings, so that a double tap can be ignored."""
    asks: str
    """What the box is waiting for, as a sentence."""
    recap: str
    """Where things stand, with what matters most first, and none of the player's own prompts.

    As much as fits in 20 seconds is said on waking and on resuming, followed by `asks`.
    """
    brief: str = ""
    """A shorter recap, for someone who has not been away. It is said after an undo."""
    vital: str = ""
    """A sentence of the recap that is said however little time there is."""
    counters: tuple[Counter, Counter]
    prompt_number: int | None = None
    """Where the scene's prompt is on the printed sheet, for a box with no voice."""
    mood: Mood
    scenes: tuple[Scene, ...]
    """The whole log so far. The first is the prologue."""
    directions: dict[str, str] = {}
    """By a scene's key, what is said and shown ahead of its prose, and left out of the journal."""
    moves: tuple[Move, ...]
    panels: tuple[Panel, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    ended: bool = False
    language: str = "en"
    """The language of the scenes' prose, as a tag such as "es"."""
    passages: tuple[str, ...] = ()
    """Unless `language` is English, every passage in it that the box may now say."""
    cast: tuple[Person, ...] = ()
    """The people of the story. The players' own characters have sheets."""
    story: tuple[Reminder, ...] = ()
    """The story so far. It follows the recap, for a player who asks."""
    topics: tuple[str, ...] | None = None
    """Those that cannot be left out of the tale, or None if nothing in it is labelled."""

    def language_of(self, sentence: str) -> str:
        return self.language if any(sentence in passage for passage in self.passages) else "en"

    @property
    def roll_call(self) -> str:
        """Who is in the tale, as it is said aloud."""
        people = self.cast or (Person(sheet.name, sheet.about) for sheet in self.sheets)
        return " ".join(p.introduction for p in people) or "The box knows nobody in this tale."


class Cue(StrEnum):
    """A passing effect on the flames and in the ear.

    A new one starts here. Its light goes in `ambience/cues.py`, and its sound in `sound/cues.py`.
    """

    ACCEPTED = "accepted"
    REFUSED = "refused"
    UNKNOWN = "unknown"
    CARD = "card"
    SUCCESS = "success"
    FAILURE = "failure"
    DREAD = "dread"
    DAY_END = "day-end"
    CROSSING = "crossing"
    SURVIVED = "survived"
    DOOMED = "doomed"


class Beat(Struct, frozen=True):
    """How one event is told as it happens."""

    says: str
    cue: Cue | None = None
    dice: tuple[int, ...] = ()
    """Faces that tumble on the counters before they land."""
    result: tuple[str, str] | None = None
    """Four characters for each counter, to show in place of the faces once they have landed."""


def without_region(tag: str) -> str:
    """A language, from a tag such as "pt-br"."""
    return tag.partition("-")[0].lower()


def as_sentence(text: str) -> str:
    """Text with a full stop, if it has no ending of its own."""
    return text if text.rstrip("”’»\"')").endswith((".", "?", "!", "…")) else f"{text}."


def d10_question(prompt: str = "What does the die show?") -> Question:
    """Asks for the face of a real d10."""
    faces = tuple(Choice(str(face), str(face)) for face in range(1, 11))
    return Question(prompt, faces, face="dIE", default=4)


def percent(chance: float) -> str:
    """A chance as a percentage that never rounds to a certainty it does not have."""
    shown = f"{100 * chance:.1f}".removesuffix(".0")
    if 0 < chance < 1 and shown in ("0", "100"):
        return "under 0.1%" if shown == "0" else "over 99.9%"
    return f"{shown}%"
