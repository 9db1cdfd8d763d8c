"""Keeping, importing and removing the player's own scenarios for English Eerie."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from eerie_box.errors import Refusal, StoreError
from eerie_box.games.commands import listed
from eerie_box.games.english_eerie.library import SHIPPED, id_for, scenario_id
from eerie_box.games.english_eerie.scenario import Scenario
from eerie_box.games.english_eerie.scenario_file import MOST_FILES, read_scenario
from eerie_box.store.failures import store_errors
from eerie_box.store.files import write_whole
from eerie_box.store.own_files import FOLDER, own_paths, read_own_files
from eerie_box.system import sync

LONGEST_FILE_NAME = 60


class NameTaken(Refusal):
    """To keep a scenario would replace another, and the player has not said that it may."""


class Imported(msgspec.Struct):
    """How an import went."""

    ready: dict[str, str] = {}
    """The title of each scenario that is now on the box as the file has it, by id."""
    changed: list[str] = []
    """The titles of those that the box has in another version, which it has kept."""
    problems: list[str] = []
    """A sentence for each one that was refused."""
    left_out: list[str] = []
    """A sentence for each one that is ready, but had parts with no place here."""


def keep_scenario(data: Path, file_name: str, content: bytes, replace: bool) -> str:
    """Check a scenario, put it in the data folder, and give its title."""
    name = scenario_id(file_name.removesuffix(".txt"))  # which Notepad adds
    if not re.fullmatch(rf"[\w-]{{1,{LONGEST_FILE_NAME}}}", name):
        raise Refusal(f"Give the file a name of 1 to {LONGEST_FILE_NAME} letters, and try again.")
    title = read_scenario(file_name, content).title
    _Folder(data).keep(name, content, replace)
    return title


def import_scenarios(
    data: Path, file_name: str, content: bytes, language: str, replace: bool
) -> Imported:
    """Keep each sound scenario of a file from Cuentos de ánimas."""
    from eerie_box.games.english_eerie import cuentos

    folder, report = _Folder(data), Imported()
    placed: dict[str, Scenario] = {}
    for title, file, fault, left_out in cuentos.convert(file_name, content, language):
        try:
            if fault:
                raise Refusal(fault)
            scenario = read_scenario(f"{id_for(title)}.toml", file)
            # Two scenarios of one file may share a title, and neither is a version of the other.
            name = next(
                n for n in folder.names_for(scenario) if placed.get(n, scenario) == scenario
            )
            placed[name] = scenario
            if folder.read(name) != scenario:
                folder.keep(name, file, replace)
        except NameTaken:
            report.changed.append(title)
        except (Refusal, StoreError) as error:
            report.problems.append(f"“{title}” was not imported: {error}")
        else:
            report.ready[name] = title
            if left_out:
                parts = listed(left_out)
                report.left_out.append(f"“{title}” came without what has no place here: {parts}.")
    return report


def own_scenarios(data: Path) -> list[dict[str, str]]:
    """One that cannot be played is listed too, with no title, so that it can be removed."""
    folder = _Folder(data)
    scenarios = ((name, folder.read(name)) for name in folder.files)
    return [{"name": name, "title": found.title if found else ""} for name, found in scenarios]


def remove_scenario(data: Path, name: str) -> bool:
    """Says whether there was one. A tale holds a copy of its scenario, so none is harmed."""
    with store_errors("The scenario was not removed"):
        files = [path for path in own_paths(data) if scenario_id(path.name) == name]
        for file in files:
            file.unlink(missing_ok=True)
            sync(file.parent)
    return bool(files)


class _Folder:
    def __init__(self, data: Path) -> None:
        self._path = data / FOLDER
        self.files = {scenario_id(file[0]): file for file in read_own_files(data).items()}
        """The name and the content of each, by id."""

    def read(self, name: str) -> Scenario | None:
        with suppress(KeyError, Refusal):
            return read_scenario(*self.files[name])
        return None

    def names_for(self, scenario: Scenario) -> Iterator[str]:
        """The ids of its versions here, which have the same credit, and then the free ones.

        A file with a fault may be a version that is half edited, so it counts as one.
        """
        first = id_for(scenario.title)
        namesakes = [name for name in self.files if re.fullmatch(rf"{first}(-\d+)?", name)]
        for name in sorted(namesakes, key=lambda name: (self.read(name) != scenario, name)):
            held = self.read(name) or scenario
            if (held.title, held.credit) == (scenario.title, scenario.credit):
                yield name
        names = (f"{first}-{number}" if number > 1 else first for number in count(1))
        yield from (name for name in names if name not in self.files and name not in SHIPPED)

    def keep(self, name: str, content: bytes, replace: bool) -> None:
        file_name, held = self.files.get(name, (f"{name}.toml", None))
        if held == content:
            return
        if (held is not None or name in SHIPPED) and not replace:
            raise NameTaken(f"There is already a scenario called {name}.")
        if held is None and len(self.files) >= MOST_FILES:
            raise Refusal(f"The box holds {MOST_FILES} scenarios. Delete one to make room.")
        with store_errors("The scenario was not saved"):
            self._path.mkdir(parents=True, exist_ok=True)
            try:
                write_whole(self._path / file_name, content)
            except UnicodeEncodeError:
                raise Refusal("The locale cannot spell its file name. Use a UTF-8 one.") from None
        self.files[name] = file_name, content
