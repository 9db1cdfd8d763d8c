"""Whatever was acknowledged survives a cut at any write or sync, and is never called damage."""

import os
import shutil
from contextlib import closing

import pytest

from eerie_box.store import backups, photos
from eerie_box.store.opening import open_store
from eerie_box.store.reading import read_store
from tests.store.test_damage import rot
from tests.support.evening import BEAST, Evening
from tests.support.old_folders import killed_with_a_log, sample
from tests.support.power_cuts import cuts
from tests.support.programs import need
from tests.support.stored_photos import add_photos

TEARS = int(os.environ.get("TEARS", "1"))
"""Random tears at each moment, beside the cut that loses all that is unsynced, and the kill."""
OPENING = """
import os, pathlib, sys
from eerie_box.journal.model import Entry, Photo
from eerie_box.store import backups, photos
from eerie_box.store.opening import open_store

data = pathlib.Path(sys.argv[1])
with open_store(data) as store:
    store.prepare()
    def write(text):
        store.put_entry(1, "prologue", Entry("Prologue", text))
        os.write(1, text.encode())
"""
TEXTS = ["Before.", "One. " * 900, "Two."]


@pytest.fixture(autouse=True)
def _strace():
    need("strace", "strace")


@pytest.fixture
def data(tmp_path):
    with closing(Evening(tmp_path / "data")) as evening:
        evening.play(BEAST, f"write {TEXTS[0]}", "card 4H", "write Elsewhere.")
        add_photos(evening.table.shelf, 1, "4H", b"A page. " * 200)
    return evening.data


def contents(records):
    return {t.id: (records.moves(t.id), records.entries(t.id)) for t in records.tales()}


def after_each_cut(data, script=""):
    """What an export and then the box find, what they call damage, and what was acknowledged."""
    left = data.with_name("left")
    for files, acknowledged in cuts(data, OPENING + script, tears=TEARS):
        for name, content in files.items():
            (left / name).parent.mkdir(parents=True, exist_ok=True)
            (left / name).write_bytes(content)
        with read_store(left) as records:
            read, damage = contents(records), records.damage
        with open_store(left) as store:
            news = store.prepare()
            assert contents(store) == read
            store.check_saved()
            sound = {f.name for f in left.glob("photos/*") if photos.is_sound(left, f.name)}
            assert sound == {f.name for f in left.glob("photos/*")} == store.photo_files().keys()
        assert not list(left.rglob(".*"))
        yield read, damage + news, acknowledged
        shutil.rmtree(left)


def held(data):
    with read_store(data) as records:
        return contents(records)


def test_saves_and_the_snapshot_after_them(data):
    found = set()
    script = f"    for text in {TEXTS[1:]}: write(text)"
    for read, damage, acknowledged in after_each_cut(data, script):
        _, entries = read[1]
        found.add((len(acknowledged), TEXTS.index(entries["prologue"].text)))
        assert (entries["4H"].text, damage) == ("Elsewhere.", "")
    assert found == {(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)}


def test_a_photograph_that_is_replaced(data):
    script = """
    name = photos.name_of(turned := b"Turned. " * 200)
    entry = Entry("", "Elsewhere.", (Photo("new", name, 1, 1, name),))
    store.put_photos(1, "4H", entry, [turned])
    os.write(1, b"Kept.")
    os._exit(0)
    """
    found = {
        (bool(acknowledged), read[1][1]["4H"].photos[0].id == "new", damage)
        for read, damage, acknowledged in after_each_cut(data, script)
    }
    assert found == {(False, False, ""), (False, True, ""), (True, True, "")}


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration(tmp_path, version):
    data = killed_with_a_log(sample(version), tmp_path / "data")
    whole = held(data)
    outcomes = [(read == whole, damage) for read, damage, _ in after_each_cut(data)]
    assert len(outcomes) > 8
    assert set(outcomes) == {(True, "")}


def test_a_recovery(data):
    with closing(Evening(data)) as evening:
        evening.play("card 5H", "write In no snapshot.")
        damaged = shutil.copytree(data, data.with_name("damaged"))
    whole = held(damaged)
    rot(damaged / "tales.db", "Elsewhere.")
    outcomes = [read == whole for read, *_ in after_each_cut(damaged)]
    assert len(outcomes) > 5
    assert all(outcomes)


def test_a_restore(data, tmp_path):
    backups.back_up(data, tmp_path / "backup.db")
    restored = held(data)
    with closing(Evening(data)) as evening:
        evening.play(BEAST)
        evening.table.shelf.save_photos(1, "4H", ())
        add_photos(evening.table.shelf, 2, "prologue", b"Another page.")
    replaced = held(data)
    script = """
    with backups.checked(data.with_name("backup.db")) as backup:
        backups.save_incoming(backup, data)
    backups.restore(store)
    os.write(1, b"Restored.")
    """
    found = {
        (bool(acknowledged), [replaced, restored].index(read), damage)
        for read, damage, acknowledged in after_each_cut(data, script)
    }
    assert found == {(False, 0, ""), (False, 1, ""), (True, 1, "")}


def test_a_backup_or_a_snapshot_that_has_its_name_is_whole(data, tmp_path):
    with closing(Evening(data)) as evening:  # the model of a disk cannot follow a ZIP's seeks
        evening.table.shelf.save_photos(1, "4H", ())
    script = '    write("New."); backups.back_up(data, data / "backup.db"); os.write(1, b"Done.")'
    copies = set()
    for files, acknowledged in cuts(data, OPENING + script, tears=TEARS):
        named = {name.name: content for name, content in files.items() if name.suffix == ".db"}
        assert "backup.db" in named or "Done." not in acknowledged
        copies |= {content for name, content in named.items() if name != "tales.db"}
    assert len(copies) == 4
    for content in copies:
        (tmp_path / "copy.db").write_bytes(content)
        with backups.checked(tmp_path / "copy.db"):
            pass


def test_with_syncing_off_the_sweep_does_find_a_loss(data):
    script = '    store.database.execute("PRAGMA synchronous = OFF"); write("Lost."); os._exit(0)'
    assert any(
        acknowledged and b"Lost." not in b"".join(files.values())
        for files, acknowledged in cuts(data, OPENING + script, tears=0)
    )
