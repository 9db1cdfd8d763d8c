"""What any release has stored opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from eerie_box.games import load_game
from eerie_box.store.database import FILE_NAME, FORMAT_VERSION
from eerie_box.store.reading import journal_of
from tests.evening import Evening


@pytest.fixture(params=range(1, FORMAT_VERSION))
def sample(request):
    return Path(__file__).with_name(f"format-{request.param}")


@pytest.fixture
def old_box(sample, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(sample.with_suffix(".sql").read_text())
    with closing(Evening(tmp_path)) as evening:
        yield evening


def holds(now, then):
    """All that was there still is, whatever has been added since."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_tale_has_its_state_and_its_writing_under_the_same_scenes(old_box, sample):
    for then in json.loads(sample.with_suffix(".json").read_text()):
        journal = journal_of(old_box.records, then["tale"])
        pages = (*journal.pages, *journal.set_aside)
        assert holds(journal.state, then["state"])
        assert {page.scene.key: page.writing for page in pages if page.writing} == then["writing"]
        assert [page.writing for page in journal.set_aside] in ([], ["Undone, but kept."])


def test_no_field_of_any_event_is_dropped(old_box):
    query = "SELECT game, number, facts FROM moves JOIN tales ON tale = id"
    for name, number, facts in old_box.records.database.execute(query):
        game = load_game(name)
        read = msgspec.json.decode(
            facts, type=list[game.event_type] if number else game.opening_type
        )
        assert holds(json.loads(msgspec.json.encode(read)), json.loads(facts))


def test_the_open_tale_plays_on_with_its_tags_and_its_undo(old_box):
    assert old_box.state["stake"] == 2
    assert old_box.play("roll 5", "tag 04A1B2C3D4E5F6").state["cards"] == ["7D", "5H"]
    assert old_box.play("undo", "undo", "undo").state["cards"] == []
