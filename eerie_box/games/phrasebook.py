"""What the box itself writes in a journal, in the languages that have a file in `languages/`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import tomli

ENGLISH = "en"


def translated(english: str, language: str) -> str:
    """Empty, if the box does not know the language."""
    return english if language == ENGLISH else phrases(language).get(english, "")


@cache
def phrases(language: str) -> Mapping[str, str]:
    file = files(__package__) / "languages" / f"{language}.toml"
    return tomli.loads(file.read_text("utf-8")) if file.is_file() else {}
