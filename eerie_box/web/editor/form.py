"""The scenario format as a form: what its fields are called, and the way to and from a file.

A form's table has every key, blank or not, and each entry as a table.
"""

import json
import re
from typing import Any

from eerie_box.games.english_eerie.scenario import MOST_SPIRIT
from eerie_box.games.english_eerie.scenario_file import LARGEST_FILE, parse, to_toml
from eerie_box.games.english_eerie.scenario_format import (
    FORMAT,
    LONGEST_TEXT,
    Fault,
    Field,
    Flag,
    Many,
    Number,
    Table,
    Text,
    Word,
    checked,
    unwrapped,
)
from eerie_box.games.topics import TOPICS

FORM = Table(FORMAT.keys | {"comments": Many(Text(LONGEST_TEXT), 0, LARGEST_FILE)})
SECTIONS = {
    "The story": ("title", "setting", "role", "synopsis"),
    "Characters": ("characters",),
    "Hearts: harms": ("harms",),
    "Clubs: people": ("people",),
    "Diamonds: the place": ("environment",),
    "Spades: clues": ("clues",),
    "The Grey Ladies": ("tension",),
    "How it ends": ("survived", "barely_survived", "doomed", "endings"),
    "Warnings and credit": ("content_notes", "topics", "credit", "licence"),
    "More, if you wish": ("hook", "weather", "language", "details", "gm_notes", "comments"),
}
_WHO = "{who} becomes any character’s name."
WORDS = {
    "title": ("Title", ""),
    "setting": ("Setting", "Where and when, as in: The Humber, 1936."),
    "role": ("Role", "It follows “You are”, as in: a bell-hanger."),
    "synopsis": ("Prologue", "How the tale opens. A blank line starts a paragraph."),
    "characters": ("Characters", "Name the people whom the player meets."),
    "name": ("Name", ""),
    "about": ("About", "Said when the tale first names them."),
    "until_lady": ("Leaves after", "Prompts stop naming them once so many Grey Ladies have come."),
    "child": ("This is a child", "No harm falls on a child unless the player picks one."),
    "harms": ("Harms", f"Someone is hurt. {_WHO} With none here, the box uses plain ones."),
    "people": ("People", f"Someone is in the way. Leave the outcome to the die. {_WHO}"),
    "environment": ("Obstacles", f"The place is in the way. Leave the outcome to the die. {_WHO}"),
    "clues": ("Clues", "Something small is found. A tale uses four prompts of each suit."),
    "tension": ("Events", "What happens as each Grey Lady comes, each worse than the last."),
    "text": ("Text", ""),
    "question": ("Question", "What the scene ends by asking. Left blank, the box finds one."),
    "topics": ("Topics", "What a player may rather not meet here."),
    "ours": ("Added to another’s scenario", ""),
    "survived": ("Survived", "The ending with Spirit left."),
    "barely_survived": ("Barely survived", "If you wish, the ending at exactly 1 Spirit."),
    "doomed": ("Doomed", "The ending with no Spirit."),
    "endings": ("Endings by Spirit", "Or leave those three blank, and give each ending a range."),
    "heading": ("Heading", ""),
    "least": ("Least Spirit", ""),
    "most": ("Most Spirit", ""),
    "content_notes": ("Content notes", "One to a line. They are given before it is chosen."),
    "credit": ("Credit", "In a copy, keep what is here, and add your name and what you changed."),
    "licence": ("Licence", "A copy of a CC BY-SA scenario must keep that licence."),
    "hook": ("Hook", "A line that tempts a player to choose it."),
    "weather": ("Weather", "It is heard under the writing."),
    "language": ("Language", "A code for the voice, such as es or pt-BR. Blank is English."),
    "details": ("Details", "Anything else, such as how long it takes. One to a line."),
    "gm_notes": ("Notes for the GM", "For whoever leads the tale. They may give it away."),
    "comments": ("Comments", "They stand at the top of the file, and play no part in a tale."),
}
"""Each key's label and help."""
_PROMPT_MORE = "Question and topics"
ENTRIES = {
    "characters": ("Character", "About them", 1),
    "harms": ("Harm", _PROMPT_MORE, 0),
    "people": ("Encounter", _PROMPT_MORE, 4),
    "environment": ("Obstacle", _PROMPT_MORE, 4),
    "clues": ("Clue", _PROMPT_MORE, 4),
    "tension": ("Event", _PROMPT_MORE, 3),
    "endings": ("Ending", "Heading and Spirit", 0),
}
"""What a list's entries are called, what is folded under each, and how many a blank form has."""

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*"|'{3}.*?'{3,5}|'[^']*'|#([^\n]*)''', re.DOTALL
)


def sections() -> list[dict[str, Any]]:
    """All that the page needs to draw the form."""
    return [
        {"title": title, "fields": [_described(key, FORM.keys[key]) for key in keys]}
        for title, keys in SECTIONS.items()
    ]


def blank() -> dict[str, Any]:
    return filled({key: [{}] * count for key, (*_, count) in ENTRIES.items()})


def filled(table: dict[str, Any]) -> dict[str, Any]:
    """A value that no field can hold, such as a misspelt key's, becomes a comment."""
    misfits: list[str] = []
    form: dict[str, Any] = _fitted(FORM, table, "", misfits)
    form["comments"] += misfits
    return form


def from_file(name: str, content: bytes) -> dict[str, Any]:
    form = filled(parse(name, content))
    comments = _STRING_OR_COMMENT.findall(content.decode())
    form["comments"][:0] = filter(None, map(unwrapped, comments))
    return form


def to_file(form: dict[str, Any]) -> bytes:
    table = _plain(FORM, filled(form))
    lines = ("".join(filter(str.isprintable, line)) for line in table.pop("comments", ()))
    return "".join(f"# {line}\n" for line in lines).encode() + to_toml(table)


def faults(form: dict[str, Any]) -> list[Fault]:
    found = checked(_plain(FORMAT, filled(form)))[1]
    if len(to_file(form)) > LARGEST_FILE:
        found.append(Fault((), f"is too long: its file may have {LARGEST_FILE // 1024} KiB."))
    return found


def _described(key: str, field: Field) -> dict[str, Any]:
    label, about = WORDS[key]
    said = {"key": key, "label": label, "help": about}
    match field:
        case Many(of=Table() as entry):
            noun, more, _ = ENTRIES[key]
            parts = sorted(entry.keys.items(), key=lambda part: not part[1].required)
            return said | {
                "kind": "entries",
                "noun": noun,
                "more": more,
                "fewest": field.fewest,
                "most": field.most,
                "fields": [_described(*part) for part in parts],
                "empty": _fitted(entry, {}, key, []),
            }
        case Many(of=Word()):
            return said | {"kind": "topics", "choices": list(TOPICS.items())}
        case Many():
            return said | {"kind": "lines"}
        case Flag():
            return said | {"kind": "flag"}
        case Word():
            return said | {"choices": [("", "—"), *((word, word) for word in field.choices)]}
        case Number():
            numbers = range(field.lowest, min(field.highest, MOST_SPIRIT) + 1)
            return said | {"choices": [("", "—"), *((n, str(n)) for n in numbers)]}
        case Text():
            return said | {"kind": "passage" if field.paragraphs else "line", "who": field.who}
    return said


def _fitted(field: Field, value: object, place: str, misfits: list[str]) -> Any:
    match field, value:
        case Table(short=short), str() if short:
            return _fitted(field, {short: value}, place, misfits)
        case Table(keys=keys), dict():
            misfits += (_misfit(f"{place} {k}", v) for k, v in value.items() if k not in keys)
            return {k: _fitted(keys[k], value.get(k), f"{place} {k}", misfits) for k in keys}
        case Many(of=of), list():
            items = (_fitted(of, v, f"{place} {n}", misfits) for n, v in enumerate(value, 1))
            return [item for item in items if item]
        case (Flag(), bool()) | (Number(), int()):
            return value
        case _, str() if not isinstance(field, Table | Many | Flag):
            return unwrapped(value)
    if value is not None:
        misfits.append(_misfit(place, value))
    if isinstance(field, Table):
        return _fitted(field, {}, place, misfits)
    return [] if isinstance(field, Many) else False if isinstance(field, Flag) else ""


def _misfit(place: str, value: object) -> str:
    return f"{place.strip()} = {json.dumps(value, ensure_ascii=False, default=str)}"


def _plain(field: Field, value: Any) -> Any:
    """As a person would write it in a file, with nothing that goes without saying."""
    if isinstance(field, Many):
        return [_plain(field.of, item) for item in value]
    if not isinstance(field, Table):
        return value
    table = {
        key: _plain(part, value[key])
        for key, part in field.keys.items()
        if part.required or value[key] or type(value[key]) is int
    }
    return table[field.short] if list(table) == [field.short] else table
