"""Scenarios that are being written. Each is a file beside the playable ones, and in each backup."""

import hashlib
import re
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from starlette.exceptions import HTTPException

from eerie_box.errors import Refusal
from eerie_box.games.english_eerie.library import (
    SHIPPED,
    all_scenarios,
    id_for,
    scenario_id,
    shipped_file,
)
from eerie_box.games.english_eerie.scenario_file import read_scenario
from eerie_box.games.english_eerie.setup import BOOK, RANDOM
from eerie_box.store.failures import store_errors
from eerie_box.store.files import write_whole
from eerie_box.store.own_files import FOLDER, UNFINISHED, draft_paths, read_own_files
from eerie_box.store.scenarios import keep_scenario, own_scenarios
from eerie_box.system import sync
from eerie_box.table.edits import ID
from eerie_box.web.editor import form

MOST_DRAFTS = 100


class Draft(msgspec.Struct):
    table: dict[str, Any]
    name: str = ""
    """The player's own scenario that it is a change to, if any."""
    mark: str = ""
    """A digest of that scenario's file, as it was when the draft began."""
    version: dict[str, int] = {}
    """How many of each tab's changes it has in it."""

    def includes(self, other: "Draft") -> bool:
        return all(self.version.get(tab, 0) >= changes for tab, changes in other.version.items())


class Drafts:
    """Each public method gives the answer to a route."""

    def __init__(self, data: Path) -> None:
        self._data = data
        self._lock = threading.Lock()

    def contents(self) -> dict[str, Any]:
        drafts = {path.stem: _read(path) for path in draft_paths(self._data)}
        return {
            "drafts": [
                {"id": its_id, "name": d.name, "title": d.table["title"], "words": _words(d.table)}
                for its_id, d in drafts.items()
                if d
            ],
            "own": own_scenarios(self._data),
            "shipped": [
                {"name": name, "title": scenario.title, "setting": scenario.setting}
                for name, scenario in all_scenarios({}).items()
            ],
        }

    def sections(self) -> list[dict[str, Any]]:
        return form.sections()

    def blank(self) -> dict[str, Any]:
        return _judged(Draft(form.blank()))

    def copy_shipped(self, name: str) -> dict[str, Any]:
        if name not in SHIPPED:
            raise HTTPException(404, f"No scenario called {name} comes with the box.")
        # Its comments explain the file, and the form has its own help.
        return _judged(Draft(form.from_file(name, shipped_file(name)) | {"comments": []}))

    def copy(self, name: str) -> dict[str, Any]:
        return _judged(Draft(self._opened(name).table))

    def edit(self, name: str) -> dict[str, Any]:
        return _judged(self._opened(name))

    def get(self, draft_id: str) -> dict[str, Any]:
        return _judged(self._held(draft_id))

    def put(self, draft_id: str, draft: Draft) -> dict[str, Any]:
        """A repeat, or a late arrival, changes nothing. No tab's words replace another's unseen."""
        path = self._path(draft_id)
        with self._lock, store_errors("The draft was not saved"):
            if not (held := _read(path)) and len(draft_paths(self._data)) >= MOST_DRAFTS:
                raise Refusal(f"The box holds {MOST_DRAFTS} drafts. Throw one away to make room.")
            if not held or draft.includes(held):
                path.parent.mkdir(exist_ok=True)
                write_whole(path, msgspec.json.encode(draft))
            elif not held.includes(draft):
                raise HTTPException(409, "That draft has been changed somewhere else.")
        return {"faults": _judged(draft)["faults"]}

    def discard(self, draft_id: str) -> dict[str, Any]:
        with store_errors("The draft was not removed"), suppress(FileNotFoundError):
            self._path(draft_id).unlink()
            sync(self._data / FOLDER)
        return {}

    def toml(self, draft_id: str) -> bytes:
        return self._file(self._held(draft_id))

    def keep(self, draft_id: str) -> dict[str, Any]:
        """Make it playable. It replaces no file but the very one that it began from."""
        with self._lock:
            draft = self._held(draft_id)
            content = self._file(draft)
            name = draft.name if self._original(draft) else self._new_name(draft, content)
            keep_scenario(self._data, f"{name}.toml", content, replace=True)
            self.discard(draft_id)
        return {"game": "english-eerie", "name": name}

    def _path(self, draft_id: str) -> Path:
        if not re.match(ID, draft_id):
            raise HTTPException(404)
        return self._data / FOLDER / f"{draft_id}{UNFINISHED}"

    def _held(self, draft_id: str) -> Draft:
        if not (draft := _read(self._path(draft_id))):
            raise HTTPException(404, "That draft has been kept as a scenario, or thrown away.")
        return draft

    def _own(self) -> dict[str, bytes]:
        return {scenario_id(file): content for file, content in read_own_files(self._data).items()}

    def _opened(self, name: str) -> Draft:
        if (content := self._own().get(name)) is None:
            raise HTTPException(404, f"You have no scenario called {name}.")
        return Draft(form.from_file(name, content), name, _mark(content))

    def _original(self, draft: Draft) -> bytes | None:
        """The file that a draft began from, if nothing has changed it since."""
        content = self._own().get(draft.name)
        return content if content and _mark(content) == draft.mark else None

    def _file(self, draft: Draft) -> bytes:
        """A sound file that has only been looked at stays as its writer laid it out."""
        if original := self._original(draft):
            with suppress(Refusal):
                read_scenario(draft.name, original)
                if form.from_file(draft.name, original) == draft.table:
                    return original
        return form.to_file(draft.table)

    def _new_name(self, draft: Draft, content: bytes) -> str:
        """One that `begin` takes for nothing else, unless that is this very scenario."""
        own = self._own()
        titles = (scenario.title for scenario in all_scenarios(read_own_files(self._data)).values())
        taken = {RANDOM, BOOK, *SHIPPED, *own, *map(scenario_id, titles)}
        stem = id_for(draft.table["title"])
        names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
        return next(name for name in names if name not in taken or own.get(name) == content)


def _read(path: Path) -> Draft | None:
    with store_errors("A draft cannot be read"), suppress(FileNotFoundError, msgspec.DecodeError):
        draft = msgspec.json.decode(path.read_bytes(), type=Draft)
        draft.table = form.filled(draft.table)  # a later format has more keys
        return draft
    return None


def _judged(draft: Draft) -> dict[str, Any]:
    return {"draft": draft, "faults": [fault._asdict() for fault in form.faults(draft.table)]}


def _mark(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _words(value: object) -> int:
    if isinstance(value, dict | list):
        return sum(map(_words, value.values() if isinstance(value, dict) else value))
    return len(value.split()) if isinstance(value, str) else 0
