"""Scenario files that arrive from the page, or are removed there."""

import re
from contextlib import suppress
from pathlib import Path

from starlette.exceptions import HTTPException

from eerie_box.errors import Refusal
from eerie_box.games.english_eerie.library import SHIPPED, scenario_id
from eerie_box.games.english_eerie.scenario_file import read_scenario
from eerie_box.store.failures import store_errors
from eerie_box.store.files import write_whole
from eerie_box.store.own_files import FOLDER, own_paths, read_own_files
from eerie_box.system import sync

MOST_SCENARIOS = 100
LONGEST_FILE_NAME = 60


def keep_scenario(data: Path, file_name: str, content: bytes, replace: bool) -> str:
    """Check a scenario, put it in the data folder, and give its title."""
    name = scenario_id(file_name.removesuffix(".txt"))  # which Notepad adds
    if not re.fullmatch(rf"[\w-]{{1,{LONGEST_FILE_NAME}}}", name):
        raise Refusal(f"Give the file a name of 1 to {LONGEST_FILE_NAME} letters, and try again.")
    scenario = read_scenario(file_name, content)
    own = read_own_files(data)
    namesake = next((file for file in reversed(list(own)) if scenario_id(file) == name), None)
    if namesake and own[namesake] == content:
        return scenario.title
    if (namesake or name in SHIPPED) and not replace:
        raise HTTPException(409, f"There is already a scenario called {name}.")
    if not namesake and len(own) >= MOST_SCENARIOS:
        raise Refusal(f"The box holds {MOST_SCENARIOS} scenarios. Delete one to make room.")
    file = data / FOLDER / (namesake or f"{name}.toml")
    with store_errors("The scenario was not saved"):
        file.parent.mkdir(exist_ok=True)
        write_whole(file, content)
    return scenario.title


def own_scenarios(data: Path) -> list[dict[str, str]]:
    """One that cannot be played is listed too, with no title, so that it can be removed."""
    titles = {}
    for file, content in read_own_files(data).items():
        titles[scenario_id(file)] = ""
        with suppress(Refusal):
            titles[scenario_id(file)] = read_scenario(file, content).title
    return [{"name": name, "title": title} for name, title in titles.items()]


def remove_scenario(data: Path, name: str) -> None:
    """A tale holds a copy of its scenario, so none is harmed."""
    with store_errors("The scenario was not removed"):
        if not (files := [path for path in own_paths(data) if scenario_id(path.name) == name]):
            raise HTTPException(404, f"You have no scenario called {name}.")
        for file in files:
            file.unlink(missing_ok=True)
        sync(data / FOLDER)
