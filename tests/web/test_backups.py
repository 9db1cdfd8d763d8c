import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from eerie_box.config.tables import BackupsSettings, Config
from eerie_box.store import backup_jobs, backups
from eerie_box.web import restoring
from tests.store.test_damage import rot
from tests.support.evening import BEAST
from tests.support.served import PHONE
from tests.support.stored_photos import add_photos
from tests.support.waiting import until

ROUTES = ["GET backup", "GET backups", "POST backups", "GET backups/last", "POST restore"]
ROUTES += ["POST restores", "POST restores/1", "DELETE restores/1"]


@pytest.fixture
def jobs(mocker):
    """Each is done in this process, which is quicker."""
    return mocker.patch.object(backup_jobs, "run", side_effect=lambda job, *paths: job(*paths))


def unfinished(box):
    return [*box.data.glob(".eerie-box-*"), *box.data.glob("incoming*")]


def saved(box):
    backups.back_up(box.data, box.data.with_suffix(".db"))
    return box.data.with_suffix(".db").read_bytes()


def test_a_download_restores_another_box(serve):
    old, new = serve(), serve()
    state = old.play(BEAST, "write Old.", "card 5H")
    old.ask("POST", "/api/scenarios?name=mine.toml", old.get("/api/scenarios/example").body)
    new.play(BEAST, "write New.")
    assert old.get("/api/backups/last").json["to"] == ""

    reply = new.ask("POST", "/api/restore", old.get("/api/backup").body).json

    assert (reply["state"], new.writing()) == (state, {"prologue": "Old."})
    assert "replaced-1.db" in reply["says"]
    assert b"New." in (new.data / "replaced-1.db").read_bytes()
    assert [own["name"] for own in new.get("/api/scenarios").json] == ["mine"]
    until(lambda: not unfinished(old) + unfinished(new), "the boxes to tidy up")
    last = old.get("/api/backups/last").json
    assert (last["to"], last["is_behind"]) == ("download", False)
    old.play("write More.")
    assert old.get("/api/backups/last").json["is_behind"]
    new.play("write More.")


def test_the_account_changes_nothing_and_a_restore_can_be_taken_back(box, jobs):
    box.play(BEAST, "write Kept.", BEAST)
    file = saved(box)
    state = box.play("card 5H", BEAST)

    told = box.ask("POST", "/api/restores", file).json
    account = told["account"]
    assert (account["box"]["tales"], account["backup"]["tales"]) == (3, 2)
    assert (account["lacking"], account["differing"], told["kept_as"]) == (1, 1, "replaced-1.db")
    assert [name[-8:] for name in account["named"]] == ["(tale 3)", "(tale 2)"]
    assert len(box.get("/api/tales").json) == 3

    assert [box.ask("POST", f"/api/restores/{told['id']}").status for _ in "12"] == [200, 410]
    assert len(box.get("/api/tales").json) == 2
    back = box.ask("POST", "/api/restores?place=box&name=replaced-1.db").json
    assert box.ask("POST", f"/api/restores/{back['id']}").json["state"] == state

    box.ask("DELETE", f"/api/restores/{box.ask('POST', '/api/restores', file).json['id']}")
    assert unfinished(box) == []


@pytest.mark.parametrize("is_written", [False, True])
def test_the_table_backs_up_only_if_it_was_played_during_a_restore(box, jobs, mocker, is_written):
    box.play(BEAST)
    file, back_up = saved(box), mocker.spy(backups, "back_up")
    jobs.side_effect = lambda job, *paths: (job(*paths), is_written and box.play("write Late."))
    assert box.ask("POST", "/api/restore", file).status == 200
    assert (b"Late." in (box.data / "replaced-1.db").read_bytes()) == is_written
    assert back_up.call_count == 1 + is_written


def test_what_is_no_backup_is_refused_and_changes_nothing(box, tmp_path):
    state = box.play(BEAST, "write Kept.")
    file = saved(box)
    rot(box.data.with_suffix(".db"), "Kept.")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    others = [path.read_bytes() for path in (box.data.with_suffix(".db"), tmp_path / "other.db")]
    for body in (b"", b"SQL", b"%PDF-1.7" * 99, file[: len(file) // 2], *others):
        answer = box.ask("POST", "/api/restore", body)
        assert (answer.status, answer.error) == (422, backup_jobs.NO_BACKUP)
    assert box.ask("POST", "/api/restores?place=box&name=../tales.db").status == 422
    assert (box.state, unfinished(box), [*box.data.glob("replaced*")]) == (state, [], [])


def test_a_refusal_does_not_wait_for_the_rest_of_the_file(box, mocker):
    def status(size, start):
        return box.ask("POST", "/api/restore", start, content_length=str(size))

    mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=10**11))
    assert "the limit is 4000 MB" in status(restoring.LARGEST_BACKUP + 1, b"").error
    assert status(10**8, b"GIF89a").status == 422
    mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=40 * restoring.MB))
    assert "room for only 10 MB" in status(11 * restoring.MB, b"").error


@pytest.mark.parametrize("asked", ["POST /api/restore", "POST /api/restores", "GET /api/backup"])
def test_a_dropped_connection_leaves_nothing_behind(box, jobs, asked):
    box.play(BEAST)
    head = f"{asked} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n"
    with socket.create_connection(("127.0.0.1", box.port)) as line:
        jobs.side_effect = lambda job, *paths: (until(lambda: line.fileno() < 0, ""), job(*paths))[
            1
        ]
        line.sendall(head.encode() + restoring.SIGNATURE)
        until(lambda: unfinished(box), "the box to begin")
    until(lambda: not unfinished(box), "the box to tidy up")
    assert box.get("/api/backups/last").json["to"] == ""


def test_a_read_only_card_can_still_be_backed_up(box, jobs, mocker):
    box.play(BEAST, "write Kept.")
    mocker.patch("eerie_box.store.database.unwritable", return_value=["tales.db"])
    assert b"Kept." in box.get("/api/backup").body
    assert box.data not in jobs.call_args.args[2].parents


def test_a_blank_box_is_restored_from_the_folder(serve, jobs, tmp_path):
    config = replace(Config().simulated(), backups=BackupsSettings(str(tmp_path / "kept")))
    old, new = serve(config), serve(config)
    state = old.play(BEAST, "card 5H")
    assert old.ask("POST", "/api/backups").status == 200
    (offered,) = new.get("/api/backups").json["places"]["folder"]
    assert (offered["number"], offered["is_own"]) == (1, False)
    told = new.ask("POST", f"/api/restores?place=folder&name={offered['name']}").json
    assert new.ask("POST", f"/api/restores/{told['id']}").json["state"] == state


def test_a_backup_that_fails_is_told_on_the_page(serve, tmp_path):
    (tmp_path / "file").touch()
    box = serve(replace(Config(), backups=BackupsSettings(str(tmp_path / "file/kept"))))
    box.play(BEAST)
    assert "kept cannot be written" in box.ask("POST", "/api/backups").error
    assert box.watch().next("state")["faults"][0]["part"] == "backup"


def test_it_is_all_for_paired_phones(box):
    box.client = PHONE
    for method, path in map(str.split, ROUTES):
        assert box.ask(method, f"/api/{path}").status == 401


def test_a_download_carries_the_photographs_and_names_one_that_is_lost(serve, jobs):
    old, new = serve(), serve()
    old.play(BEAST)
    shelf = old.service.table.shelf
    kept = old.on_table(lambda: add_photos(shelf, 1, "prologue", b"Kept."))
    lost = old.on_table(lambda: add_photos(shelf, 1, "prologue", b"Lost."))
    (old.data / "photos" / lost).unlink()

    download = old.get("/api/backup")
    missing = unquote(download.headers["eerie-box-missing"])

    assert "“The Beast on the Moor” (tale 1)" in missing
    assert missing in new.ask("POST", "/api/restore", download.body).json["says"]
    assert [file.name for file in (new.data / "photos").iterdir()] == [kept]
    until(lambda: not unfinished(new), "the box to tidy up")
