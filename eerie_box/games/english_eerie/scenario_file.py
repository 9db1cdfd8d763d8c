"""Reading and writing a scenario's TOML file."""

import re
from functools import lru_cache
from typing import Any

import msgspec
import tomli

from eerie_box.errors import Refusal
from eerie_box.games.english_eerie.scenario import LISTS, Scenario
from eerie_box.games.english_eerie.scenario_format import checked
from eerie_box.games.toml_advice import syntax_advice

LARGEST_FILE = 128 * 1024
LARGEST_IMPORT = 5 * 1024 * 1024
MOST_FILES = 300


class ScenarioError(Refusal):
    """A scenario file that cannot be played. The message names the file, the place and the fix."""


@lru_cache(maxsize=MOST_FILES)  # set-up and the Workshop ask again and again for them all
def read_scenario(file_name: str, data: bytes) -> Scenario:
    tidy, faults = checked(parse(file_name, data))
    if faults:
        raise ScenarioError(f"{file_name}: {faults[0]}")
    lists = {key: tidy.get(key, []) for key in LISTS}
    texts = {key: [entry.pop("text") for entry in entries] for key, entries in lists.items()}
    glosses = [
        {"key": key, "number": number, **extras}
        for key, entries in lists.items()
        for number, extras in enumerate(entries, 1)
        if any(extras.values())
    ]
    return msgspec.convert(tidy | texts | {"glosses": glosses}, Scenario)


def parse(file_name: str, data: bytes) -> dict[str, Any]:
    """A file's table, whether or not it is a sound scenario."""
    if is_json(file_name, data):
        raise ScenarioError(
            f"{file_name} is JSON, not TOML. If it is from Cuentos de ánimas, upload it in the "
            "Workshop, or run: eerie-box scenarios import FILE"
        )
    if len(data) > LARGEST_FILE:
        raise ScenarioError(f"{file_name} is too large: the limit is {LARGEST_FILE // 1024} KiB.")
    if not data.strip():
        raise ScenarioError(f"{file_name} is empty. Was it saved?")
    try:
        text = data.decode("utf-8-sig")
        return tomli.loads(text)
    except UnicodeDecodeError:
        raise ScenarioError(f"{file_name} is not UTF-8 text. Save it as UTF-8.") from None
    except tomli.TOMLDecodeError as error:
        raise ScenarioError(f"{file_name}: {error}. {syntax_advice(text, str(error))}") from None
    except (RecursionError, ValueError):  # brackets by the thousand, or digits
        raise ScenarioError(f"{file_name} is not a scenario. Start from a new one.") from None


def is_json(file_name: str, data: bytes) -> bool:
    opening = re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"', data)
    return bool(opening) or file_name.lower().endswith((".json", ".json.txt"))


def to_toml(table: dict[str, Any]) -> bytes:
    """The file of a scenario's table, whether or not it is sound."""
    import tomli_w

    return tomli_w.dumps(table, multiline_strings=True).encode()
