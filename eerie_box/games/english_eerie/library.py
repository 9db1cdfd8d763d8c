"""The scenarios that a box has, shipped or the player's own, and how one is found."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from eerie_box.errors import Refusal
from eerie_box.games.commands import listed
from eerie_box.games.english_eerie.scenario import Scenario
from eerie_box.games.english_eerie.scenario_file import ScenarioError, read_scenario
from eerie_box.games.game import OwnFiles

MOST_OFFERED = 20  # by name, in a refusal that may be spoken
EXAMPLE = "the-ninth-bell"
"""The shipped scenario whose comments explain the format."""
SHIPPED = (
    "beast-on-the-moor",
    "lost-river",
    "detox",
    "rattle-of-chains",
    "the-inn",
    EXAMPLE,
    "the-obliging-saint",
    "the-bill-of-mortality",
    "the-odd-acre",
    "the-other-operator",
)


def scenario_id(file_name: str) -> str:
    """The word that begins a scenario: "My Tale.toml" is `my-tale`."""
    stem = unicodedata.normalize("NFC", file_name).casefold().removesuffix(".toml")
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", stem))) or stem


def id_for(title: str) -> str:
    """An id that will do as the name of a new file, with room for a number after it."""
    return re.sub(r"[^\w-]", "", scenario_id(title))[:50].strip("-") or "scenario"


def shipped_file(shipped_id: str) -> bytes:
    return (files(__package__) / "scenarios" / f"{shipped_id}.toml").read_bytes()


def all_scenarios(own: OwnFiles) -> dict[str, Scenario]:
    """Every playable scenario by id, the shipped ones first.

    A sound file of the player's own takes the place of a shipped scenario with the same id.
    """
    return {name: _shipped(name) for name in SHIPPED} | dict(_sound(own))


def find_scenario(name: str, own: OwnFiles) -> Scenario:
    """The scenario with this id or title, however it is spaced and capitalised.

    A shipped scenario never stands in for the player's version of it, if that has a fault.
    """
    wanted = scenario_id(name)
    namesakes = {file: data for file, data in own.items() if scenario_id(file) == wanted}
    if sound := dict(_sound(namesakes)):
        return sound[wanted]
    if namesakes:
        return read_scenario(*min(namesakes.items()))  # broken: this says how
    if wanted in SHIPPED:
        return _shipped(wanted)
    choices = all_scenarios(own)
    for its_id, scenario in choices.items():
        if scenario_id(scenario.title) == wanted:
            return find_scenario(its_id, own)
    offered = list(choices)
    if len(offered) > MOST_OFFERED:
        offered = get_close_matches(wanted, offered, MOST_OFFERED // 4, cutoff=0)
        offered.append(f"one of {len(choices) - len(offered)} others")
    raise Refusal(f"There is no scenario “{name}”. Choose {listed(offered, 'or')}.")


@cache
def _shipped(shipped_id: str) -> Scenario:
    return read_scenario(f"{shipped_id}.toml", shipped_file(shipped_id))


def _sound(own: OwnFiles) -> Iterator[tuple[str, Scenario]]:
    for file_name in sorted(own):
        with suppress(ScenarioError):
            yield scenario_id(file_name), read_scenario(file_name, own[file_name])
