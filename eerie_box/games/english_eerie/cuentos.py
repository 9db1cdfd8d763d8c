"""Turns the JSON of Cuentos de ánimas, a program that plays this game, into scenario files.

Each value is taken out of the JSON as it finds its place, so whatever is left over had none.
"""

import html
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from eerie_box.games.english_eerie.scenario_file import LARGEST_IMPORT, ScenarioError, to_toml
from eerie_box.games.english_eerie.scenario_format import FORMAT, Fault, checked
from eerie_box.games.view import as_sentence

FORMAT_NAME, VERSION = "mr-cuentos-de-animas/scenario", 2
MOST_SCENARIOS = 200
LANGUAGE = "es"
"""Its files do not name theirs."""
THEIR_KEYS = {
    "title": "name",
    "content_notes": "contentNotes",
    "credit": "author",
    "licence": "license",
    "gm_notes": "guardianNotes",
    "harms": "incidents",
    "people": "characterObstacles",
    "environment": "environmentObstacles",
    "about": "description",
    "endings": "epilogues",
    "heading": "label",
    "least": "min",
    "most": "max",
}
DETAILS = (
    *("duration", "players", "tone", "tags", "modes"),
    *("recommendedSpirit", "recommendedDetermination", "id"),
)
NAMED_SPANS = {"high": (2, 99), "low": (1, 1), "zero": (0, 0)}
"""The Spirit for each ending, in a file that has no list of them."""

Json = dict[str, Any]


class Converted(NamedTuple):
    title: str
    file: bytes = b""
    fault: str = ""
    """Why there is no file."""
    left_out: tuple[str, ...] = ()
    """The keys whose values have no place in a scenario."""


class _Rows(list[Json]):
    """A list whose items have been read one by one."""


def convert(file_name: str, data: bytes, language: str) -> list[Converted]:
    """Each scenario in the file. A fault in one does not stop the others."""
    faults: list[Fault] = []
    language = FORMAT.keys["language"].read(language, ("The language",), faults) or LANGUAGE
    if faults:
        raise ScenarioError(faults[0])
    try:
        scenarios, collection = _unpack(file_name, _parse(file_name, data))
        return [
            _convert(theirs, f"Scenario {number}", collection, language)
            for number, theirs in enumerate(scenarios, 1)
        ]
    except RecursionError:
        raise ScenarioError(f"{file_name} has too many brackets to be a scenario.") from None


def _parse(file_name: str, data: bytes) -> Any:
    if len(data) > LARGEST_IMPORT:
        raise ScenarioError(f"{file_name} is too large: the limit is {LARGEST_IMPORT >> 20} MiB.")
    if not data.strip():
        raise ScenarioError(f"{file_name} is empty. Was it saved?")
    try:
        return json.loads(data, strict=False, parse_int=str, parse_float=str, parse_constant=str)
    except UnicodeDecodeError:
        raise ScenarioError(f"{file_name} is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        fix = " Remove the lines of backticks." if "```" in error.doc else ""
        raise ScenarioError(f"{file_name} is not JSON. {error}.{fix}") from None


def _unpack(file_name: str, whole: Any) -> tuple[list[Any], Json]:
    """The scenarios, and what the file says of where they all come from."""
    top = whole if isinstance(whole, dict) else {"scenarios": whole}
    scenarios = _listed(top.get("scenarios", top.get("scenario", [top])))
    has_any = any(isinstance(theirs, dict) and "synopsis" in theirs for theirs in scenarios)
    if top.pop("format", has_any and FORMAT_NAME) != FORMAT_NAME or not scenarios:
        raise ScenarioError(f"{file_name} holds no scenarios from Cuentos de ánimas.")
    if (_number(top.pop("version", None)) or 0) not in range(VERSION + 1):
        raise ScenarioError(f"{file_name} is of a later version than {VERSION}, the last known.")
    if len(scenarios) > MOST_SCENARIOS:
        raise ScenarioError(
            f"{file_name} has {len(scenarios):,} scenarios: the limit is {MOST_SCENARIOS}."
        )
    collection = top.get("collection")
    return scenarios, collection if isinstance(collection, dict) else {}


def _convert(theirs: Any, place: str, collection: Json, language: str) -> Converted:
    if not isinstance(theirs, dict):
        return Converted(place, fault="it is not an object in braces.")
    table = _table(theirs, collection)
    table["language"] = language
    tidy, faults = checked(table)
    if not table["endings"]:
        faults = [fault for fault in faults if fault.path[0] not in ("survived", "doomed")]
        faults.append(Fault(("endings",), "is missing. Add it."))
    elif [fault.path for fault in faults] == [("endings",)]:
        # The program gives its last ending for any Spirit that no range holds.
        table["endings"][-1] |= {"least": 0, "most": 99}
        tidy, faults = checked(table)
    title = tidy.get("title", place)
    if faults:
        return Converted(title, fault=" ".join(map(_in_their_words, faults[:3])))
    filled = {key: table[key] for key in FORMAT.keys if table.get(key)}
    return Converted(title, to_toml(filled), left_out=_left_over(theirs))


def _table(theirs: Json, collection: Json) -> Json:
    notes = [_take(theirs, "guardianNotes")]

    def noted(subject: str, note: str) -> str:
        notes.append(note and f"{subject}: {note}")
        return subject

    def entries(key: str) -> list[str]:
        rows = _rows(theirs, key, "text")
        return list(filter(None, (noted(_wording(row), _take(row, "guardian")) for row in rows)))

    cast = (
        {
            "name": noted(_take(who, "name"), _take(who, "secret")),
            "about": _take(who, "description"),
        }
        for who in _rows(theirs, "characters", "name")
    )
    source = (_rows(theirs, "source", "collection") or [dict(collection)])[0]
    credits = (_take(theirs, "author"), _take(source, "collection"), _take(source, "url"))
    details = ((key, ", ".join(_takes(theirs, key))) for key in DETAILS)
    return {
        "title": _take(theirs, "name") or _take(theirs, "title"),
        "hook": _take(theirs, "hook"),
        "content_notes": _takes(theirs, "contentNotes"),
        "credit": " ".join(as_sentence(part) for part in dict.fromkeys(credits) if part),
        "licence": _take(source, "license"),
        "synopsis": _paragraphs(_take(theirs, "synopsis"), _take(theirs, "introduction")),
        "details": [f"{key}: {value}" for key, value in details if value],
        "harms": entries("incidents"),
        "people": entries("characterObstacles"),
        "environment": entries("environmentObstacles"),
        "clues": entries("clues"),
        "tension": entries("tension"),
        "characters": [who for who in cast if any(who.values())],
        "endings": list(_endings(theirs)),
        "gm_notes": _paragraphs(*notes),  # last, since the lists add to them
    }


def _endings(theirs: Json) -> Iterator[Json]:
    key = "epilogues" if "epilogues" in theirs else "epilogueTable"
    if isinstance(named := theirs.get(key), dict) and "text" not in named:
        for name, (least, most) in NAMED_SPANS.items():
            if text := _take(named, name):
                yield {"least": least, "most": most, "text": text}
        return
    for row in _rows(theirs, key, "text"):
        if text := _take(row, "text"):
            least, most = _number(row.pop("min", None)), _number(row.pop("max", None))
            span = {"least": least or 0, "most": 99 if most is None else most}
            yield {"heading": _take(row, "label"), **span, "text": text}


def _rows(theirs: Json, key: str, short: str) -> list[Json]:
    """A list's items as objects, which stay in the JSON so that their leftovers are found."""
    items = _listed(theirs.get(key))
    theirs[key] = rows = _Rows(item if isinstance(item, dict) else {short: item} for item in items)
    return rows


def _take(theirs: Json, key: str) -> str:
    return _paragraphs(*_takes(theirs, key))


def _takes(theirs: Json, key: str) -> list[str]:
    """The text or texts under a key. Anything else stays behind."""
    values = _listed(theirs.pop(key, None))
    if others := [value for value in values if not isinstance(value, str)]:
        theirs[key] = others
    return [text for value in values if isinstance(value, str) and (text := _plain(value))]


def _plain(text: str) -> str:
    """The program keeps passages as HTML, and exports them so."""
    if not re.match(r"\s*<[a-zA-Z]", text):
        return text.strip()
    broken = re.sub(r"(?i)</?(?:p|br|div|li|tr|td|h\d|hr|blockquote)\b[^<>]*>", "\n\n", text)
    bare = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", broken))
    return _paragraphs(*map(str.strip, bare.split("\n\n")))


def _number(value: Any) -> Any:
    """Every number is read as text, so 2, 2.0 and "2" are alike. The program stops at 99."""
    if digits := re.fullmatch(r"\s*(\d{1,9})(\.0*)?\s*", str(value)):
        return min(int(digits[1]), 99)
    return value or None


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _wording(entry: Json) -> str:
    title, text = _take(entry, "title"), _take(entry, "text")
    return f"{as_sentence(title)} {text}" if title and text else title or text


def _left_over(theirs: Json) -> tuple[str, ...]:
    """The keys that still hold something. Within a part that was taken, "image in clues"."""
    names = []
    for key, value in theirs.items():
        if isinstance(value, _Rows):
            names += [f"{inner} in {key}" for row in value for inner in row if row[inner]]
        elif any(value.values()) if isinstance(value, dict) else value:
            names.append(key)
    return tuple(dict.fromkeys(re.sub(r"\W", " ", name[:60]) for name in names))


def _in_their_words(fault: Fault) -> str:
    path = (THEIR_KEYS.get(step, step) if isinstance(step, str) else step for step in fault.path)
    return str(fault._replace(path=tuple(path)))
