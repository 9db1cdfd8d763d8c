"""What a scenario's file may say. The format is data, which checks a file and lays out a form."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple

import msgspec

from eerie_box.games.commands import listed
from eerie_box.games.english_eerie.scenario import LADIES, MOST_SPIRIT
from eerie_box.games.topics import TOPICS
from eerie_box.games.view import Weather

Place = tuple[str | int, ...]
"""Keys, and positions that count from 0, as in ("clues", 2, "question")."""


class Fault(NamedTuple):
    path: Place
    message: str
    """It follows the name of the field, as "is empty." does."""

    def __str__(self) -> str:
        steps = (f", entry {s + 1}," if isinstance(s, int) else f": {s}" for s in self.path)
        return f"{''.join(steps).replace(',:', ':').removeprefix(': ')} {self.message}"


class Unfit(Exception):
    """Why a value does not suit its field."""


class Field(msgspec.Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    required: bool = False

    def read(self, value: object, path: Place, faults: list[Fault]) -> Any:
        """The value made tidy, or None if it is blank or unfit."""
        try:
            if not (isinstance(value, str) and not value.strip()):
                return self._tidy(value, path, faults)
            if self.required:
                raise Unfit("is empty. Write something there.")
        except Unfit as unfit:
            faults.append(Fault(path, str(unfit)))
        return None

    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> object:
        raise NotImplementedError


class Text(Field, frozen=True):
    longest: int
    paragraphs: bool = False
    who: bool = False
    """It may have `{who}` in it."""

    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> str:
        if not isinstance(value, str):
            raise Unfit("must be text, in straight quotes.")
        text = re.sub(r"(?i)\{ ?who ?\}", "{who}", unwrapped(value))
        if len(text) > self.longest:
            raise Unfit(f"has {len(text):,} characters. Cut it to {self.longest:,}.")
        if re.search(r"[\0-\t\v-\x1f\x7f-\x9f]", text):
            raise Unfit(r"has a control character. In a file, a backslash must be doubled: \\")
        if re.search(r"[\ud800-\udfff]", text):
            raise Unfit("has half of a character, such as an emoji cut short. Remove it.")
        if blank := re.search(r"\{\w*\}", text.replace("{who}", "") if self.who else text):
            if self.who:
                raise Unfit(f"has {blank[0]}. The only blank is {{who}}.")
            raise Unfit(f"has {blank[0]}. Only prompts have blanks: write a name.")
        return text if self.paragraphs else text.replace("\n\n", " ")


class Word(Field, frozen=True):
    choices: tuple[str, ...]

    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> str:
        if (word := str(value).strip().lower()) not in self.choices:
            raise Unfit(f"must be {listed(self.choices, 'or')}, not “{word:.40}”.")
        return word


class Language(Field, frozen=True):
    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> str:
        tag = str(value).strip().replace("_", "-").lower()
        if not re.fullmatch("[a-z]{2,3}(-[a-z0-9]{2,8}){0,8}", tag):
            raise Unfit('must be a code, such as "es" for Spanish or "pt-BR".')
        return tag


class Flag(Field, frozen=True):
    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> bool:
        if not isinstance(value, bool):
            raise Unfit("must be true or false, with no quotes.")
        return value


class Number(Field, frozen=True):
    lowest: int
    highest: int

    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> int:
        if type(value) is not int or not self.lowest <= value <= self.highest:
            quotes = ", with no quotes" if isinstance(value, str) else ""
            raise Unfit(f"must be a whole number from {self.lowest} to {self.highest}{quotes}.")
        return value


class Many(Field, frozen=True):
    of: Field
    fewest: int
    most: int

    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> list[Any]:
        if not isinstance(value, list):
            if isinstance(self.of, Table) and not self.of.short:
                raise Unfit(f"must each begin with a line that reads [[{path[-1]}]].")
            raise Unfit(f'must be a list: {path[-1]} = ["One.", "Another."]')
        if not self.fewest <= len(value) <= self.most:
            span = "exactly" if self.fewest == self.most else f"{self.fewest} to"
            faults.append(Fault(path, f"must have {span} {self.most} entries, not {len(value)}."))
        return [self.of.read(item, (*path, n), faults) for n, item in enumerate(value[: self.most])]


class Table(Field, frozen=True):
    keys: dict[str, Field]
    short: str = ""
    """A key whose value may stand for the whole table."""

    def _tidy(self, value: object, path: Place, faults: list[Fault]) -> dict[str, Any]:
        if not isinstance(value, dict):
            if not self.short:
                raise Unfit(f"must be a table, with the keys {listed(list(self.keys))}.")
            return {self.short: self.keys[self.short].read(value, path, faults)}
        faults += (Fault((*path, key), self._stray(key)) for key in value if key not in self.keys)
        tidy = {}
        for key, field in self.keys.items():
            if key in value:
                tidy[key] = field.read(value[key], (*path, key), faults)
            elif field.required:
                faults.append(Fault((*path, key), "is missing. Add it."))
        return {key: item for key, item in tidy.items() if item is not None}

    def _stray(self, key: str) -> str:
        if key in FORMAT.keys and not self.short:
            return "belongs to the scenario. Move it above the first [[characters]]."
        if near := get_close_matches(key.lower(), self.keys, 1):
            return f"is not a key. Did you mean {near[0]}?"
        return f"is not a key. The keys are {listed(list(self.keys))}."


LONGEST_LABEL = 200
LONGEST_LINE = 1_000
LONGEST_TEXT = 10_000
MOST_PROMPTS = 50

_TOPICS = Many(Word(tuple(TOPICS), required=True), 0, len(TOPICS))
_PASSAGE = Text(LONGEST_TEXT, paragraphs=True)


def _entry(longest: int, who: bool) -> Table:
    keys = {
        "text": Text(longest, paragraphs=True, who=who, required=True),
        "question": Text(LONGEST_LINE, who=who),
        "topics": _TOPICS,
        "ours": Flag(),
    }
    return Table(keys, short="text", required=True)


_PROMPTS = Many(_entry(LONGEST_LINE, who=True), 1, MOST_PROMPTS, required=True)
_CHARACTER = {
    "name": Text(LONGEST_LABEL, required=True),
    "about": Text(LONGEST_TEXT),
    "until_lady": Number(0, LADIES),
    "child": Flag(),
}
_ENDING = {
    "heading": Text(LONGEST_LABEL),
    "least": Number(0, 99),
    "most": Number(0, 99),
    "text": Text(LONGEST_TEXT, paragraphs=True, required=True),
}
FORMAT = Table(
    {
        "title": Text(LONGEST_LABEL, required=True),
        "setting": Text(LONGEST_LABEL),
        "role": Text(LONGEST_LABEL),
        "hook": Text(LONGEST_LINE),
        "language": Language(),
        "weather": Word(tuple(weather.value for weather in Weather)),
        "content_notes": Many(Text(LONGEST_LABEL, required=True), 0, 20),
        "topics": _TOPICS,
        "credit": Text(LONGEST_LINE),
        "licence": Text(LONGEST_LINE),
        "synopsis": Text(LONGEST_TEXT, paragraphs=True, required=True),
        "gm_notes": _PASSAGE,
        "details": Many(Text(LONGEST_LINE, required=True), 0, 20),
        "harms": Many(_PROMPTS.of, 0, MOST_PROMPTS),
        "people": _PROMPTS,
        "environment": _PROMPTS,
        "clues": _PROMPTS,
        "tension": Many(_entry(LONGEST_TEXT, who=False), LADIES, LADIES, required=True),
        "survived": _PASSAGE,
        "barely_survived": _PASSAGE,
        "doomed": _PASSAGE,
        "characters": Many(Table(_CHARACTER, required=True), 1, 30, required=True),
        "endings": Many(Table(_ENDING, required=True), 0, 12),
    }
)


def checked(table: dict[str, Any]) -> tuple[dict[str, Any], list[Fault]]:
    """A scenario's table made tidy, with each entry as a table, and every fault that it has."""
    faults: list[Fault] = []
    tidy = FORMAT.read(table, (), faults)
    unsound = {fault.path[0] for fault in faults}
    if "characters" not in unsound:
        faults += _cast_faults(tidy["characters"])
    if "endings" not in unsound:
        faults += [fault for fault in _ending_faults(tidy) if fault.path[0] not in unsound]
    return tidy, faults


def unwrapped(text: str) -> str:
    """Text with its hard wrapping undone. A blank line stays a paragraph break."""
    paragraphs = re.split(r"\n\s*\n", unicodedata.normalize("NFC", text).strip())
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _cast_faults(cast: list[dict[str, Any]]) -> Iterator[Fault]:
    if all(member.get("until_lady", LADIES) < LADIES for member in cast):
        yield Fault(("characters",), "all leave before the end. Let one of them stay.")


def _ending_faults(tidy: dict[str, Any]) -> Iterator[Fault]:
    if not (endings := tidy.get("endings")):
        for key in ("survived", "doomed"):
            if key not in tidy:
                yield Fault((key,), "is missing. Add it.")
        return
    for key in ("survived", "barely_survived", "doomed"):
        if key in tidy:
            yield Fault((key,), "would never be told, since there are endings by Spirit.")
    spans = [range(end.get("least", 0), end.get("most", MOST_SPIRIT) + 1) for end in endings]
    for number, span in enumerate(spans):
        if not span and "most" in endings[number]:
            yield Fault(("endings", number, "most"), "must not be below the least.")
    if gaps := [str(n) for n in range(MOST_SPIRIT + 1) if not any(n in span for span in spans)]:
        yield Fault(("endings",), f"have none for a Spirit of {listed(gaps, 'or')}.")
