"""Commands: the words that scripts, phones, cards and buttons all come down to."""

import re
import shlex
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from eerie_box.errors import Refusal

Word = TypeVar("Word", bound=str)

LONGEST_LINE = 20_000
LONGEST_NAME = 60
MOST_WORDS = 8_000  # characters, in a command that is not verbatim
LONGEST_WORD = 1_000  # unless it is the value of an option

# Phones curl quotes as they are typed. Only a pair that wraps a whole value is quoting.
_CURLED = re.compile(r"""("[^"]*"|'[^']*')|(?<![^\s=])(?:“([^”]*)”|‘(.*?)’)(?!\S)""")
# A shell would pair up the apostrophes of two names, and swallow all that lies between them.
_APOSTROPHE = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|(?<=\w)(')(?=\w)|'[^']*'""", re.DOTALL)
_OPEN_QUOTE = (
    'A quote is left open. Put a name that has an apostrophe in double quotes: "O\'Neill".'
)
_OPTION = re.compile(r"([A-Za-z][\w-]*)=(.*)", re.DOTALL)


@dataclass(frozen=True)
class Command:
    verb: str
    words: tuple[str, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    tag: str | None = None
    """The ID of the physical card that gave this command, if one did."""
    avoided: frozenset[str] = frozenset()
    """The topics that the player would rather not meet."""

    def expect(self, usage: str, least: int, most: int, options: Collection[str] = ()) -> None:
        """Refuse the command unless it has `least` to `most` words, and only these options."""
        for key in self.options:
            if key not in options:
                raise Refusal(f"{self.verb} has no option {key}=. Say: {usage}")
        if not least <= len(self.words) <= most:
            raise Refusal(f"Say: {usage}")

    @property
    def items(self) -> list[str]:
        """The words as a list, which may be typed with commas, spaces or both."""
        return " ".join(self.words).replace(",", " ").split()

    def __str__(self) -> str:
        return spell(self.verb, *self.words, **self.options)


def parse(line: str, verbatim: Collection[str] = ()) -> Command:
    """Read words and key=value pairs, quoted as in a shell.

    After a verb that is `verbatim`, the rest of the line is one word.
    """
    if len(line) > LONGEST_LINE:
        raise Refusal(f"That line is too long: the limit is {LONGEST_LINE:,} characters.")
    if re.search("[\0\ud800-\udfff]", line):
        raise Refusal("That line is not UTF-8 text. Save the file as UTF-8.")
    split = re.fullmatch(r"\s*([A-Za-z]+)\s(.*)", line, re.DOTALL)
    if split and split[1].lower() in verbatim:
        return Command(split[1].lower(), (split[2],))
    if len(line) > MOST_WORDS:
        raise Refusal(f"That command is too long: the limit is {MOST_WORDS:,} characters.")
    plain = _CURLED.sub(lambda m: m[1] or shlex.quote(m[2] or m[3] or ""), line)
    if any(_APOSTROPHE.findall(plain)):
        raise Refusal(_OPEN_QUOTE)
    try:
        verb, *parts = shlex.split(plain.replace("\N{NO-BREAK SPACE}", " ")) or [""]
    except ValueError:
        raise Refusal(_OPEN_QUOTE) from None
    words: list[str] = []
    options: dict[str, str] = {}
    for part in parts:
        if not (option := _OPTION.fullmatch(part)):
            words.append(part)
        elif option[1].lower() in options:
            raise Refusal(f"{option[1].lower()}= is given twice.")
        else:
            options[option[1].lower()] = option[2]
    if max(map(len, (verb, *words))) > LONGEST_WORD:
        raise Refusal(f"That is too long: the limit is {LONGEST_WORD:,} characters.")
    return Command(verb.lower(), tuple(words), options)


def spell(verb: str, /, *words: object, **options: object) -> str:
    """The line that `parse` reads as this command."""
    pairs = (f"{key}={shlex.quote(str(value))}" for key, value in options.items())
    return " ".join([verb, *(shlex.quote(str(word)) for word in words), *pairs])


def number(text: str, what: str, lowest: int, highest: int) -> int:
    """A whole number in a range, or a refusal that names `what` it was for."""
    if not (re.fullmatch(r"[+-]?[0-9]{1,9}", text.strip()) and lowest <= int(text) <= highest):
        raise Refusal(f"{what} must be a whole number from {lowest} to {highest}, not “{text}”.")
    return int(text)


def plain_signs(text: str) -> str:
    """With a hyphen for each minus sign or dash that a phone has put before a number."""
    return re.sub(r"[−–—](?= ?\d)", "-", text)


def d10_face(text: str) -> int:
    """The face of a real d10, on which 0 is 10."""
    return number(text, "The face of a d10", 0, 10) or 10


def keyword(text: str, what: str, choices: Iterable[Word]) -> Word:
    """One of `choices` in any letter case, or a refusal that lists them."""
    known = {choice.casefold(): choice for choice in choices}
    if (choice := known.get(text.strip().casefold())) is None:
        raise Refusal(f"{what} must be {listed(list(known.values()), 'or')}, not “{text}”.")
    return choice


def proper_name(text: str) -> str:
    """A person's name as they typed it, on one line."""
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A name takes 1 to {LONGEST_NAME} characters.")
    return name


def listed(things: Sequence[str], conjunction: str = "and") -> str:
    """Things as they are listed in a sentence: "a, b and c"."""
    if len(things) < 2:
        return "".join(things)
    return f"{', '.join(things[:-1])} {conjunction} {things[-1]}"
